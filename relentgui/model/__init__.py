"""What the app talks about: datasets, options, reports, plots and the project."""
