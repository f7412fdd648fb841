"""What goes with what among the many variables of a survey."""
