"""The mathematics of numeric series and numeric columns."""
