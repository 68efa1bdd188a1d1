"""The screen of Hand and Foot."""
