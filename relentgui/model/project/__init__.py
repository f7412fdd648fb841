"""The project, and the lessons that set one up."""
