"""The analyses, by subject. `catalogue` lists them."""
