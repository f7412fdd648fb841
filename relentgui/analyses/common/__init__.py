"""What analyses of several subjects share."""
