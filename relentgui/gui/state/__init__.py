"""What the panes share: the document, background work, results and saving."""
