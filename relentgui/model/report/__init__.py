"""A result as data: its blocks, its plots and their colours."""
