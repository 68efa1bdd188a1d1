"""Bots for Castelino's Card Game."""
