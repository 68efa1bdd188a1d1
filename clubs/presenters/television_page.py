"""A night for the room's television, cut into slides that each fit the screen.

Anyone with the link sees it, so it holds names and scores only. The numbers on a slide go with
the sizes in television.css.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from django.db.models import Q

from clubs.models import Member, NightTable, Sitting, Television
from clubs.presenters import championship_page, night_board, night_page, night_ranking
from clubs.presenters.night_board import Shown
from clubs.selectors import nights
from core import person_names

ROWS = 11
TABLES_ACROSS = 3
MOST_SEATS_IN_TWO_ROWS = 4


@dataclass(frozen=True)
class Slide:
    kind: str  # It names the slide's template.
    subject: Any = None
    items: Sequence[Any] = ()
    number: int = 1
    of: int = 1

    @property
    def columns(self) -> list[Sequence[Any]]:
        half = ceil(len(self.items) / 2)
        return [self.items] if len(self.items) <= ROWS else [self.items[:half], self.items[half:]]


def contents(television: Television) -> dict[str, Any]:
    night, left = television.night, television.time_left
    members, game = night_page.roster(night), nights.latest(night)
    current = Q(sitting=game) | Q(table__isnull=False, table__ended_at=None)
    tables = night_board.board(NightTable.objects.filter(current, sitting__night=night), members)
    boards, bracket = night_ranking.boards(night, members), championship_page.bracket_of(night)
    slides = []
    if bracket and bracket.champions:
        slides.append(Slide("champions"))
    elif not bracket and night_ranking.is_decided(night):
        slides += [Slide("winners", it) for it in boards]
    if game and not slides and any(it.in_play for it in tables):
        slides += _paged("seats", None, _seats(game, tables, members), 2 * ROWS)
    is_roomy = all(len(it.faces) <= MOST_SEATS_IN_TWO_ROWS for it in tables)
    slides += _paged("scores", None, tables, TABLES_ACROSS * (2 if is_roomy else 1))
    for board in boards:
        is_wide = len(board.lines) <= 2 * ROWS or any(len(it.members) > 1 for it in board.lines)
        slides += _paged("ranking", board, board.lines, ROWS * (1 if is_wide else 2))
    if bracket and bracket.rounds:
        slides.append(Slide("bracket"))
    return {
        "night": night,
        "when": nights.when(night),
        "game": game,
        "bracket": bracket,
        "slides": slides or [Slide("welcome")],
        "seconds_left": None if left is None else ceil(left.total_seconds()),
    }


def _seats(game: Sitting, tables: list[Shown], members: list[Member]) -> list[tuple[str, str]]:
    """Each name with its table, which is empty for someone who sits out."""
    seated = [(face, it.row.name) for it in tables for face in it.faces if not face.is_bot]
    out = set(game.chairs.filter(table=None).values_list("member", flat=True))
    out -= {face.member_id for face, _ in seated}
    found = [(face.name, table) for face, table in seated]
    found += [(it.name, "") for it in members if it.pk in out]
    return sorted(found, key=lambda it: person_names.order(it[0]))


def _paged(kind: str, subject: object, items: Sequence[object], most: int) -> Iterator[Slide]:
    pages = ceil(len(items) / most)
    for at in range(pages):
        yield Slide(kind, subject, items[at * most : (at + 1) * most], at + 1, pages)
