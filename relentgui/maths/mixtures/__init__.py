"""The mathematics of mixtures, fitted by EM."""
