"""Everything that crosses the boundary of the program: readers, the project file and exports."""
