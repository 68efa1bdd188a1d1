"""What the game's words mean, and what its cards are worth, by a table's own rules."""

from games.castelino.rules.options import Options
from games.castelino.rules.sheet import sheet
from games.castelino.rules.state import total
from games.rules.cards import DECK, Card
from games.rules.glossary import Glossary
from games.screens.meanings import Meaning


def card_points(_: Options) -> dict[Card, int]:
    return {card: total((card,)) for card in DECK}


def meanings(options: Options, glossary: Glossary) -> list[Meaning]:
    """The terms' meanings. Where a house rule affects one, the rule sheet's wording is used."""
    lines = {part.title: part.lines for part in sheet(options, glossary)}
    pairs, declaring = lines["Pairs"], lines["Declaring"]
    return [
        Meaning("throw", f"To get rid of cards. {lines['Your turn'][0]}"),
        Meaning("pair", f"Two cards that can be thrown together. {pairs[0]}", ("pairs",)),
        Meaning("stock", "The face-down cards. After a throw, you may pick up the top one."),
        Meaning("open card", f"The face-up card beside the stock. {pairs[1]}"),
        Meaning(
            "owed pair",
            "The open card that you took, and one that it pairs with. "
            "You must throw them on your next turn, and cannot declare then.",
            ("owe this pair",),
        ),
        Meaning("declare", " ".join(["To end the round, and show every hand.", *declaring[:3]])),
        Meaning("caught", " ".join(["You declared, and did not win.", *declaring[2:]])),
    ]
