"""The p that decides a test, and the null laws that give it."""
