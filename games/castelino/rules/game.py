"""The `Game` implementation for Castelino's Card Game."""

from collections.abc import Sequence

from games.castelino.rules import scoring, state, turns
from games.castelino.rules.counter import CastelinoCounter
from games.castelino.rules.options import PRESETS, RULES, Options, check_seats
from games.castelino.rules.redeal import redeal
from games.castelino.rules.sheet import sheet
from games.castelino.rules.state import State, View
from games.rules import house_rules
from games.rules.counter import Counter
from games.rules.game import Game, Json, Preset, Rule


class Castelino(Game[Options, State, View]):
    key = "castelino"
    name = "Castelino's Card Game"
    short_name = "Castelino"
    about = "Throw cards and pairs to get the lowest hand, then dare to declare. Quick to learn."
    rules: Sequence[Rule] = RULES
    presets: Sequence[Preset] = PRESETS
    counter: Counter[Options] = CastelinoCounter()
    usual_seats = 4
    daily_rounds = 3
    lowest_wins = True
    state_shape = 1

    check_seats = staticmethod(check_seats)
    sheet = staticmethod(sheet)
    deal = staticmethod(state.deal)
    view = staticmethod(state.view)
    redeal = staticmethod(redeal)
    revealed = staticmethod(state.revealed)
    dump_state = staticmethod(state.dump)
    load_state = staticmethod(state.load)
    clean_move = staticmethod(turns.clean_move)
    apply = staticmethod(turns.apply)
    event = staticmethod(turns.event)
    result = staticmethod(scoring.result)
    round_winners = staticmethod(scoring.round_winners)

    def load_options(self, raw: object) -> Options:
        return Options(**house_rules.read(RULES, raw))

    def dump_options(self, options: Options) -> Json:
        return house_rules.write(RULES, options)

    def rounds(self, options: Options) -> int:
        return options.rounds

    def sides(self, options: Options, seats: int) -> tuple[tuple[int, ...], ...]:
        return tuple((seat,) for seat in range(seats))

    def turn(self, state: State) -> int | None:
        return state.turn
