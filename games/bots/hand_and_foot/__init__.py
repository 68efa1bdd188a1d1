"""Bots for Hand and Foot."""
