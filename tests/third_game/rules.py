"""Everyone shows one card of their hand, in turn. The highest cards score a point."""

from dataclasses import dataclass, replace

from games.rules import cards, house_rules, moves
from games.rules.game import Game, InvalidOptions, Preset, Result, Rule
from games.rules.shuffle import shuffled

RULES = (
    Rule(
        "deals",
        "The game",
        "Deals",
        "How many are played.",
        "The number of deals is {}.",
        "number",
        range(1, 6),
        in_plain_view=True,
    ),
    Rule("aces_high", "Cards", "Aces are high", "An ace beats a king.", "Aces are high.", "flag"),
)
HAND_SIZE = 3


@dataclass(frozen=True)
class Options:
    deals: int = 3
    aces_high: bool = False


@dataclass(frozen=True)
class State:
    options: Options
    hands: tuple[cards.Cards, ...]
    shown: tuple[cards.Card | None, ...]
    turn: int | None


@dataclass(frozen=True)
class View:
    options: Options
    seat: int | None
    hand: cards.Cards
    shown: tuple[cards.Card | None, ...]
    turn: int | None


def height(options, card):
    return len(cards.RANKS) if options.aces_high and card[0] == "A" else cards.RANKS.index(card[0])


def check_show(view, card):
    moves.check_turn(view.turn, view.seat)
    moves.take_from(view.hand, [card])


class HighCard(Game[Options, State, View]):
    key = "high-card"
    name = "High Card"
    about = "Show your best card."
    rules = RULES
    presets = (Preset("usual", "Usual rules", "Aces are low.", {}),)
    usual_seats = 2
    lowest_wins = False
    state_shape = 1

    def load_options(self, raw):
        return Options(**house_rules.read(RULES, raw))

    def dump_options(self, options):
        return house_rules.write(RULES, options)

    def check_seats(self, options, seats):
        if not 2 <= seats <= 4:
            raise InvalidOptions("High Card is for 2 to 4 players.")

    def rounds(self, options):
        return options.deals

    def sides(self, options, seats):
        return tuple((seat,) for seat in range(seats))

    def deal(self, options, *, seats, number, starter, seed):
        dealt = shuffled(cards.DECK, seed, 0)[: seats * HAND_SIZE]
        hands = tuple(dealt[seat::seats] for seat in range(seats))
        return State(options, hands, (None,) * seats, starter)

    def clean_move(self, raw):
        seat, kind = moves.read_seat(raw), moves.read_choice(raw, "type", ["show"])
        return {"seat": seat, "type": kind, "card": moves.read_card(raw.get("card"))}

    def apply(self, state, move):
        move = self.clean_move(move)
        seat, card = move["seat"], move["card"]
        check_show(self.view(state, seat), card)
        following = (seat + 1) % len(state.hands)
        return replace(
            state,
            hands=moves.with_item(state.hands, seat, cards.without(state.hands[seat], [card])),
            shown=moves.with_item(state.shown, seat, card),
            turn=None if state.shown[following] else following,
        )

    def turn(self, state):
        return state.turn

    def view(self, state, seat):
        hand = state.hands[seat] if seat in range(len(state.hands)) else ()
        return View(state.options, seat, hand, state.shown, state.turn)

    def revealed(self, state):
        return tuple({"hand": list(hand)} for hand in state.hands)

    def event(self, before, move, after):
        return move

    def result(self, state):
        heights = [height(state.options, card) for card in state.shown]
        scores = tuple(int(it == max(heights)) for it in heights)
        details = {
            "ending": "shown",
            "seat": None,
            "hands": list(self.revealed(state)),
            "lines": [[{"label": "Highest card", "points": 1}] * score for score in scores],
            "shown": list(state.shown),
        }
        return Result(scores, details)

    def dump_state(self, state):
        hands = [cards.pack(hand) for hand in state.hands]
        return {"hands": hands, "shown": list(state.shown), "turn": state.turn}

    def load_state(self, options, seed, data):
        hands = tuple(cards.unpack(hand) for hand in data["hands"])
        return State(options, hands, tuple(data["shown"]), data["turn"])


GAME = HighCard()
