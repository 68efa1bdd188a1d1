"""Hand and Foot: its rules, bots, coach, lesson and screen."""
