"""The `Game` implementation for Hand and Foot."""

from collections.abc import Sequence

from games.hand_and_foot.rules import moves, scoring, storage, turns
from games.hand_and_foot.rules.choices import PRESETS, RULES
from games.hand_and_foot.rules.counter import HandAndFootCounter
from games.hand_and_foot.rules.interview import interview
from games.hand_and_foot.rules.options import Options, check_seats, rounds, sides
from games.hand_and_foot.rules.redeal import redeal
from games.hand_and_foot.rules.sheet import sheet
from games.hand_and_foot.rules.state import State, deal, revealed
from games.hand_and_foot.rules.view import View, view
from games.hand_and_foot.rules.wordings import WORDINGS
from games.rules import house_rules
from games.rules.counter import Counter
from games.rules.game import Game, Json, Preset, Rule
from games.rules.glossary import Wording


class HandAndFoot(Game[Options, State, View]):
    key = "hand-and-foot"
    name = short_name = "Hand and Foot"
    about = "Build books of seven, play through your hand and then your foot, and go out."
    rules: Sequence[Rule] = RULES
    presets: Sequence[Preset] = PRESETS
    wordings: Sequence[Wording] = WORDINGS
    counter: Counter[Options] = HandAndFootCounter()
    usual_seats = 3
    lowest_wins = False
    state_shape = 1

    check_seats = staticmethod(check_seats)
    interview = staticmethod(interview)
    sheet = staticmethod(sheet)
    sides = staticmethod(sides)
    deal = staticmethod(deal)
    view = staticmethod(view)
    redeal = staticmethod(redeal)
    revealed = staticmethod(revealed)
    dump_state = staticmethod(storage.dump)
    load_state = staticmethod(storage.load)
    clean_move = staticmethod(moves.clean_move)
    apply = staticmethod(turns.apply)
    event = staticmethod(moves.event)
    result = staticmethod(scoring.result)

    def load_options(self, raw: object) -> Options:
        return Options(**house_rules.read(RULES, raw))

    def dump_options(self, options: Options) -> Json:
        return house_rules.write(RULES, options)

    def rounds(self, options: Options) -> int:
        return rounds(options)

    def target(self, options: Options) -> int | None:
        return options.target_score or None

    def turn(self, state: State) -> int | None:
        return state.turn

    def whose_turn(self, state: State) -> int | None:
        return state.whose_turn
