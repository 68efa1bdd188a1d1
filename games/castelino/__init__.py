"""Castelino's Card Game: its rules, bots, coach, lesson and screen."""
