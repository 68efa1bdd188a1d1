"""Plays that a player has set out privately, to be laid in one move."""

from dataclasses import dataclass, replace

from games.rules import moves
from games.rules.cards import Cards
from games.rules.game import Json
from games.rules.hand_and_foot import advice, checks
from games.rules.hand_and_foot.books import Play, Plays
from games.rules.hand_and_foot.moves import read_plays
from games.rules.hand_and_foot.view import View

# Where the pile's top card is: on the pile, picked up with no place yet, or in the first play.
LEFT, LIFTED, PLACED = "left", "lifted", "placed"


@dataclass(frozen=True, slots=True)
class Staging:
    plays: Plays = ()
    top: str = LEFT

    @classmethod
    def read(cls, view: View, raw: object) -> "Staging":
        """Whatever is still possible of what the browser sent: the table may have moved on."""
        if raw is None:
            return cls()
        given = moves.read_object(raw, "A staging")
        top = moves.read_choice(given, "top", (LEFT, LIFTED, PLACED))
        staging = cls(top=top if advice.fits(view, (), taking=True) else LEFT)
        for play in read_plays(given.get("plays")):
            plays = (*staging.plays, play)
            if advice.fits(staging.ahead(view), plays, taking=staging.taking):
                staging = replace(staging, plays=plays)
            elif staging.taking and not staging.plays:
                staging = cls()
        return cls() if staging.taking and not staging.plays else staging

    def as_json(self) -> Json | None:
        if self == Staging():
            return None
        return {"plays": [play.as_json() for play in self.plays], "top": self.top}

    @property
    def taking(self) -> bool:
        return self.top == PLACED

    @property
    def held(self) -> Cards:
        return tuple(card for play in self.plays for card in play.cards)

    def ahead(self, view: View) -> View:
        """The view at the moment these plays would be made, so that waiting players can plan."""
        return replace(view, turn=view.seat, drawn=not self.taking)

    def check(self, view: View) -> checks.Staged:
        return checks.check_partial(self.ahead(view), self.plays, taking=self.taking)

    def with_play(self, play: Play, *, joining: int | None = None) -> "Staging":
        """One more play, or more cards in a staged one. A lifted top card goes with them."""
        plays = list(self.plays)
        if joining is None:
            joining = len(plays)
            plays.append(play)
        else:
            plays[joining] = replace(play, cards=plays[joining].cards + play.cards)
        if self.top == LIFTED:
            return Staging((plays.pop(joining), *plays), PLACED)
        return Staging(tuple(plays), self.top)

    def as_move(self) -> Json:
        plays = [play.as_json() for play in self.plays]
        return {"type": "take_pile" if self.taking else "lay", "plays": plays}
