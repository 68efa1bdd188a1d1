"""People, their ways of signing in, and their preferences."""
