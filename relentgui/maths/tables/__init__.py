"""The mathematics of tables of two or more variables."""
