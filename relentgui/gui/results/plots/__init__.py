"""Plot descriptions drawn on screen."""
