"""The guided course: its menu and its panel."""
