"""Random house rules and random moves, for the tests that every game and every bot gets."""

from dataclasses import replace

from games.bots.levels import decide
from games.castelino.rules import checks
from games.hand_and_foot.rules import advice, choices
from games.hand_and_foot.rules.cards import is_wild
from games.rules import progress
from games.rules.cards import DECK, JOKER, in_order
from games.rules.game import InvalidOptions

JUNK = [None, True, 1.0, -1, 10**30, "", "ZZ", "kh", [], [[]], {}, ["KH", 1], "\ud800\0"]


def random_rules(game, rng):
    """Options and a number of seats that can be played together."""
    while True:
        chosen = KITS[game.key].options(game, rng)
        seats = rng.randint(2, 8)
        try:
            options = game.load_options(chosen)
            game.check_seats(options, seats)
        except InvalidOptions:
            continue
        return options, seats


def random_deal(game, rng):
    options, seats = random_rules(game, rng)
    return progress.deal(
        game,
        options,
        seats=seats,
        number=rng.randrange(game.rounds(options)),
        first=rng.randrange(seats),
        seed=rng.randbytes(32).hex(),
        totals=[rng.randrange(-2000, 9000) for _ in game.sides(options, seats)],
    )


def random_move(game, state, rng):
    """Sensible, merely well-formed or mangled: many are illegal."""
    view = game.view(state, game.turn(state))
    chance = rng.random()
    if chance < 0.35:
        return decide(game, "steady", view, [], rng).move
    move = {"seat": view.seat, **KITS[game.key].guess(view, rng)}
    if chance > 0.9:
        move[rng.choice(list(move))] = rng.choice([*JUNK, rng.randrange(8)])
    return move


def reshuffled(game, state, seat, rng):
    """The same round as `seat` sees it, with every card that it cannot see dealt anew."""
    names = KITS[game.key].hidden(state, seat)
    pool = [
        card
        for stacks in names.values()
        for stack, keep in stacks
        for card in stack[: len(stack) - keep]
    ]
    rng.shuffle(pool)
    changes = {
        name: tuple(
            (*(pool.pop() for _ in stack[keep:]), *stack[len(stack) - keep :])
            for stack, keep in stacks
        )
        for name, stacks in names.items()
    }
    return KITS[game.key].rebuilt(replace(state, seed=rng.randbytes(32).hex()), changes)


def _some_of(rules, rng):
    return {rule.key: _value(rule, rng) for rule in rules if rng.random() < 0.4}


def _value(rule, rng):
    if rule.kind == "flag":
        return rng.random() < 0.5
    if rule.kind == "numbers" or (rule.by_round and rng.random() < 0.5):
        return rng.choices(rule.allowed, k=rng.randint(1, 3))
    return rng.choice([rule.allowed[0], rule.allowed[-1], rng.choice(rule.allowed)])


def _hands(state, seat):
    return [(hand, len(hand) if place == seat else 0) for place, hand in enumerate(state.hands)]


def _stirred(stock, pile):
    """Everyone sees what freezes a pile, so only its other cards change places with the stock's."""
    stock, pile = list(stock), list(pile)
    spare = [at for at, card in enumerate(stock) if not is_wild(card)]
    buried = [at for at, card in enumerate(pile[:-1]) if not is_wild(card)]
    for here, there in zip(buried, spare, strict=False):
        pile[here], stock[there] = stock[there], pile[here]
    return tuple(stock), tuple(pile)


class HandAndFootKit:
    moves = ("draw", "take_pile", "lay", "undo", "discard", "ask", "answer")

    @staticmethod
    def options(game, rng):
        """Those that need one another would seldom meet by chance."""
        chosen = _some_of(choices.RULES, rng)
        if rng.random() < 0.3:
            chosen |= {"teams": 2, "ask_partner": True}
        if chosen.get("out_by_laying"):
            chosen["final_discard"] = False
        if chosen.pop("melt_steps", None) and "target_score" in chosen:
            steps = len(chosen.setdefault("melts", [50, 90, 120])) - 1
            chosen["melt_steps"] = sorted(rng.sample(range(1, 8000), steps))
        return chosen

    @staticmethod
    def cards(state):
        laid = [card for side in state.sides for book in side.books for card in book.cards]
        threes = [card for side in state.sides for card in side.red_threes]
        held = [card for stack in (*state.hands, *state.feet) for card in stack]
        return in_order([*held, *laid, *threes, *state.stock, *state.pile])

    @staticmethod
    def hidden(state, seat):
        """Each stack, with how many of its last cards stay as they are."""
        in_pile = len(state.pile) if state.options.wild_freezes else min(1, len(state.pile))
        return {
            "hands": _hands(state, seat),
            "feet": [(foot, 0) for foot in state.feet],
            "rest": [(state.stock, 0), (state.pile, in_pile)],
        }

    @staticmethod
    def rebuilt(state, changes):
        stock, pile = changes.pop("rest")
        if state.options.wild_freezes:
            stock, pile = _stirred(stock, pile)
        return replace(state, stock=stock, pile=pile, **changes)

    @staticmethod
    def guess(view, rng):
        kind = rng.choice([*HandAndFootKit.moves, "lay"])
        if kind in ("ask", "answer"):
            return {"type": kind, "yes": rng.random() < 0.5}
        if kind == "discard":
            return {"type": kind, "card": rng.choice([*view.hand, JOKER])}
        plays = ()
        for _ in range(rng.randint(1, 3)):
            rank = rng.choice([view.top or JOKER, *view.hand])[0]
            alike = [card for card in view.hand if card[0] in (rank, "2", "X")]
            some = tuple(rng.sample(alike, rng.randint(0, min(4, len(alike)))))
            plays += advice.targets(view, some, plays, taking=kind == "take_pile")[:1]
        return {"type": kind, "plays": [play.as_json() for play in plays]}


class CastelinoKit:
    moves = ("turn", "declare")

    @staticmethod
    def options(game, rng):
        return _some_of(game.rules, rng)

    @staticmethod
    def cards(state):
        held = [card for hand in state.hands for card in hand]
        return in_order([*held, *state.stock, *state.discards])

    @staticmethod
    def hidden(state, seat):
        return {"hands": _hands(state, seat), "rest": [(state.stock, 0), (state.discards, 1)]}

    @staticmethod
    def rebuilt(state, changes):
        stock, discards = changes.pop("rest")
        return replace(state, stock=stock, discards=discards, **changes)

    @staticmethod
    def guess(view, rng):
        if rng.random() < 0.02:
            return {"type": "declare"}
        card = rng.choice([*view.hand, rng.choice(DECK)])
        others = [*checks.partners(view.options, card, view.hand), rng.choice(view.hand)]
        throw = [card, *rng.sample(others, rng.randint(0, len(others)))]
        return {"type": "turn", "throw": throw, "take": rng.choice(["stock", "open"])}


KITS = {"hand-and-foot": HandAndFootKit, "castelino": CastelinoKit}
