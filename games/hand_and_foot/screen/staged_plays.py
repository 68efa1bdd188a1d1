"""Plays that a player has set out privately, to be laid in one move."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from games.hand_and_foot.rules import advice, checks
from games.hand_and_foot.rules.books import Play, Plays, find
from games.hand_and_foot.rules.cards import rank_name
from games.hand_and_foot.rules.moves import read_plays
from games.hand_and_foot.rules.view import View
from games.rules import moves
from games.rules.cards import Card, Cards, pack, unpack, without
from games.rules.game import IllegalMove, Json
from games.rules.glossary import sentences
from games.screens.screen import REMEMBERED

# Where the pile's top card is: on the pile, picked up with no place yet, or in the first play.
LEFT, LIFTED, PLACED = "left", "lifted", "placed"

MOST_CHANGES_TOLD = 2


@dataclass(frozen=True, slots=True)
class Staging:
    plays: Plays = ()
    top: str = LEFT
    opened: int | None = None  # The play whose cards are shown, to be taken back.

    @classmethod
    def read(cls, raw: object) -> "Staging":
        """Parse the staging that the browser sent. It may no longer be legal."""
        if raw is None:
            return cls()
        given = moves.read_object(raw, "A staging")
        top = moves.read_choice(given, "top", (LEFT, LIFTED, PLACED))
        plays, opened = read_plays(_unpacked(given.get("plays"))), given.get("opened")
        if top == PLACED and not plays:
            return cls()
        return cls(plays, top, opened if type(opened) is int and 0 <= opened < len(plays) else None)

    def as_json(self) -> Json | None:
        """The staging as JSON. Every lit target carries one, so the plays are packed as text."""
        if self == Staging():
            return None
        opened = {} if self.opened is None else {"opened": self.opened}
        return {"plays": " ".join(map(_packed, self.plays)), "top": self.top, **opened}

    @property
    def taking(self) -> bool:
        return self.top == PLACED

    @property
    def held(self) -> Cards:
        return tuple([card for play in self.plays for card in play.cards])

    def ahead(self, view: View) -> View:
        """The view at the moment these plays would be made, so that waiting players can plan."""
        return replace(view, turn=view.seat, drawn=not self.taking, asker=None)

    def check(self, view: View, rank: str | None = None) -> checks.Staged:
        """Check all the plays, or one rank's: books of different ranks never affect each other."""
        plays = [
            play
            for at, play in enumerate(self.plays)
            if rank in (None, play.rank) or (self.taking and not at)
        ]
        return checks.check_partial(self.ahead(view), tuple(plays), taking=self.taking)

    def settled(self, view: View) -> tuple["Staging", str]:
        """The part of the staging that is still legal after other moves, and what has changed."""
        staging, told = self, []
        if self.top != LEFT and not advice.fits(view, (), taking=True):
            staging, told = self.without_top(), ["You are no longer taking the pile."]
        with suppress(IllegalMove):
            staging.check(view)
            return staging, "".join(told)
        kept, free = Staging(top=staging.top), view.hand
        for play in staging.plays:
            try:
                left, placed = moves.take_from(free, play.cards), kept._placed(view, play)
            except IllegalMove as refusal:
                put_back = f"The {rank_name(play.rank)} that you set out are put back."
                told.append(sentences(put_back, str(refusal)))
                kept = kept if kept.plays or not kept.taking else Staging()
                continue
            if placed != play:
                books = rank_name(play.rank)
                told.append(f"Your side now has a book of {books}, so yours are set out for it.")
            kept, free = replace(kept, plays=(*kept.plays, placed)), left
        return kept, sentences(*told[:MOST_CHANGES_TOLD])

    def _placed(self, view: View, play: Play) -> Play:
        """Redirect a staged play to the book that a partner has since started, if any."""
        books = self.check(view, play.rank).books
        started = find(books, play.rank, closed=False)
        if play.to == "new" and started is not None and started < len(view.books):
            play = replace(play, to="open")
        replace(self, plays=(*self.plays, play)).check(view, play.rank)
        return play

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

    def without_play(self, place: int) -> "Staging":
        """The pile's top card goes back with the play that it was in."""
        top = LEFT if self.taking and not place else self.top
        return Staging(self.plays[:place] + self.plays[place + 1 :], top)

    def without_card(self, place: int, card: Card) -> "Staging":
        play = self.plays[place]
        rest = replace(play, cards=without(play.cards, (card,)))
        if not rest.cards and (place or not self.taking):
            return self.without_play(place)
        return Staging(moves.with_item(self.plays, place, rest), self.top)

    def without_top(self) -> "Staging":
        """Unstage the pile's top card. Any cards staged with it stay staged."""
        if self.taking and not self.plays[0].cards:
            return self.without_play(0)
        return Staging(self.plays)

    def as_move(self) -> Json:
        plays = [play.as_json() for play in self.plays]
        return {"type": "take_pile" if self.taking else "lay", "plays": plays}


@lru_cache(REMEMBERED)
def _packed(play: Play) -> str:
    return f"{play.to}:{play.rank}:{pack(play.cards)}"


def _unpacked(plays: object) -> object:
    """Unpack plays into a move's format, unless they are in it already."""
    if not isinstance(plays, str):
        return plays
    parts = [(*play.split(":", 2), "", "") for play in plays.split()]
    return [{"to": to, "rank": rank, "cards": list(unpack(cards))} for to, rank, cards, *_ in parts]
