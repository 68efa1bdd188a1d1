"""The whole game on one page, as a set of rules plays it with real cards."""

from games.castelino.rules.options import Options
from games.rules.glossary import Glossary
from games.rules.sheet import Part, part
from games.rules.words import counted, spelled


def sheet(options: Options, glossary: Glossary) -> list[Part]:
    several = options.max_throw > 2
    throw = f"up to {spelled(options.max_throw)} that pair with each other" if several else "a pair"
    return [
        part(
            "The game",
            f"Play {counted(options.rounds, 'round')}. The lowest total wins.",
            "From two to eight play, with one deck and no jokers.",
            "Deal five cards each, and turn one more up beside the stock: the open card.",
            "An ace counts 1, a picture card 10, and any other its number.",
        ),
        part(
            "Your turn",
            f"Throw one card, or {throw}. The last one thrown is the next open card.",
            "Then pick up one card: the top of the stock, or the open card from before you threw.",
            "When the stock runs out, shuffle the thrown cards, all but the open card. "
            "The tenth time, the round ends after that turn and everyone adds their hand.",
        ),
        part(
            "Pairs",
            "Cards of one value pair, so tens and picture cards all pair with each other."
            if options.pair_by_value
            else "Only cards of one rank pair.",
            "Take the open card only if it pairs with one that you keep. "
            "On your next turn you must throw them together, and cannot declare.",
        ),
        part(
            "Declaring",
            "Instead of a turn, you may declare. With nothing but one ace, you must.",
            "If your hand is the lowest, you add nothing and the others add their hands.",
            f"If another is lower{' or equal' if options.tie_catches else ''}, "
            f"you are caught, and add {options.penalty}.",
            "Then the lowest of the others adds nothing, and the rest add their hands."
            if options.others_score_when_caught
            else "Then nobody else adds anything.",
        ),
    ]
