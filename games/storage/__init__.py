"""Snapshots, the store that keeps them, and the one writer."""
