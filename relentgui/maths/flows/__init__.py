"""The mathematics of square tables and flows between places."""
