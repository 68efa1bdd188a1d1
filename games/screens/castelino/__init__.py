"""The screen of Castelino's Card Game."""
