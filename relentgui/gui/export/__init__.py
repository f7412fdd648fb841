"""The parts of exporting that need Qt: the PDF, the clipboard and the dialogs."""
