"""Results on their way out: figures, tables, reports and commands. matplotlib is imported only with `figures`."""
