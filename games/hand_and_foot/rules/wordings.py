"""The words in which families and clubs differ. A three is red or black at every table."""

from games.rules.glossary import Term, Wording

WORDINGS = (
    Wording(
        "say_melt",
        "What do you call the first lay-down?",
        (Term("melt", "The melt"), Term("meld", "The meld", {"melt": "meld"})),
    ),
    Wording(
        "say_books",
        "What do you call books without and with wilds?",
        (
            Term("red", "Red and black"),
            Term("clean", "Clean and dirty", {"red": "clean", "black": "dirty"}),
        ),
    ),
)
