"""The command line: its arguments, what it prints, and the command that repeats a result."""
