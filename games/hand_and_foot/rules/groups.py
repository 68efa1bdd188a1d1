"""The headings that the options stand under."""

PLAYERS = "Players and the deal"
PILE = "The pile"
BOOKS = "Books"
GOING_OUT = "Going out"
BONUSES = "Bonuses"
POINTS = "What cards are worth"

GROUPS = (PLAYERS, PILE, BOOKS, GOING_OUT, BONUSES, POINTS)
