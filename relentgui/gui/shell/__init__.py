"""The application, its window, and what surrounds the panes."""
