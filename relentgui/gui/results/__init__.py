"""Reports, tables and plots on screen."""
