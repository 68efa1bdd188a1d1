"""Read-only queries about clubs."""
