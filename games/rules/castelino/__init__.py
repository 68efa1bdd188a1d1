"""Castelino's Card Game: get the lowest hand, then declare."""
