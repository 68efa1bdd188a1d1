"""A round's result, and the final standings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString

from core.numbers import points, signed
from games.models import Purpose, Status
from games.rules import standings
from games.rules.game import Json
from games.rules.glossary import Glossary
from games.rules.words import listed
from games.screens import practice
from games.screens.partials import draw, remembered
from games.screens.screen import AnyScreen, screen_of
from games.selectors import coach_reviews
from games.storage.snapshot import FinishedRound, Snapshot

RESULTS_REMEMBERED = 512

Names = tuple[str, ...]
Sides = tuple[tuple[int, ...], ...]

_no_result = remembered("games/table/_no_result.html")
_final_standings = remembered("games/table/_standings.html")


def region(snapshot: Snapshot, seat: int | None) -> SafeString:
    """The oldest result that the player has not dismissed; after the last, the standings."""
    over = snapshot.status == Status.FINISHED
    if unread := snapshot.unread(seat):
        number = unread[0].number
        rematch = _rematch(snapshot, seat) in ("seated", "open")
        is_last, is_practice = over and len(unread) == 1, snapshot.purpose == Purpose.PRACTICE
        coach = _offers_coach(snapshot, seat)
        return _result(sheet(snapshot, number), number, is_last, rematch, coach, is_practice)
    if not over:
        return _no_result()
    if seat is not None and (origin := practice.origin(snapshot)):
        return practice.ending(snapshot, seat, origin)
    return _standings(snapshot, seat)


def sheet(snapshot: Snapshot, number: int) -> SafeString:
    """Every hand of a finished round, and how each score was made."""
    rounds = snapshot.finished[: number + 1]
    names = rounds[-1].names
    return _sheet(
        snapshot.game.key,
        snapshot.glossary,
        snapshot.target,
        rounds,
        pictures_of(snapshot, names),
        snapshot.sides,
    )


def names_of(snapshot: Snapshot) -> Names:
    return tuple([player.name for player in snapshot.players])


def pictures_of(snapshot: Snapshot, names: Sequence[str]) -> Names:
    """The players' pictures, by seat. Someone who has since left the table has none."""
    seated = {player.name: player.picture for player in snapshot.players}
    return tuple([seated.get(name, "") for name in names])


def held(stacks: Json) -> SafeString:
    """A player's hidden cards, face up."""
    return draw("games/table/_held.html", stacks=list(stacks.items()))


@lru_cache(RESULTS_REMEMBERED)
def _result(
    sheet: SafeString, number: int, is_last: bool, rematch: bool, coach: bool, is_practice: bool
) -> SafeString:
    return draw(
        "games/table/_result.html",
        sheet=sheet,
        number=number,
        is_last=is_last,
        rematch=rematch,
        coach=coach,
        is_practice=is_practice,
    )


def _offers_coach(snapshot: Snapshot, seat: int | None) -> bool:
    return seat is not None and coach_reviews.is_offered(snapshot, snapshot.players[seat].user_id)


@lru_cache(RESULTS_REMEMBERED)
def _sheet(
    game: str,
    glossary: Glossary,
    target: int | None,
    rounds: tuple[FinishedRound, ...],
    pictures: Names,
    sides: Sides,
) -> SafeString:
    screen, last = screen_of(game, glossary), rounds[-1]
    names = last.names
    totals = standings.totals([done.scores for done in rounds], len(sides))
    lines = last.details["lines"]
    goal = target if target and max(totals) < target else 0
    return draw(
        "games/table/_sheet.html",
        classes=screen.classes,
        number=last.number + 1,
        target=points(goal),
        ending=screen.ending(last.details, names),
        sides=[
            {
                "players": [_player(screen, last, seat, pictures[seat]) for seat in seats],
                "names": listed([names[seat] for seat in seats]),
                "laid": screen.left_on_the_table(last.details, side),
                "lines": [(line["label"], signed(line["points"])) for line in lines[side]],
                "score": signed(last.scores[side]),
                "total": points(totals[side]),
                "to_go": goal and points(goal - totals[side]),
            }
            for side, seats in enumerate(sides)
        ],
    )


def _player(screen: AnyScreen, done: FinishedRound, seat: int, picture: str) -> dict[str, Any]:
    verdict, tone = screen.verdict(done.details, seat)
    cards = held(done.details["hands"][seat])
    return {
        "name": done.names[seat],
        "picture": picture,
        "verdict": verdict,
        "tone": tone,
        "held": cards,
    }


def _standings(snapshot: Snapshot, seat: int | None) -> SafeString:
    names, sides, totals = snapshot.result_names, snapshot.sides, snapshot.totals
    ranks = standings.ranks(snapshot.game, totals)
    pictures = pictures_of(snapshot, names)
    rows = tuple(
        (ranks[side], tuple((names[it], pictures[it]) for it in sides[side]), points(total))
        for side, total in sorted(enumerate(totals), key=lambda pair: ranks[pair[0]])
    )
    winning = standings.winners(snapshot.game, totals)
    winners = [names[it] for side in winning for it in sides[side]]
    verb = "share the win" if len(winning) > 1 else "win" if len(winners) > 1 else "wins"
    best = totals[winning[0]]
    gaps = [abs(total - best) for side, total in enumerate(totals) if side != winning[0]]
    scores = "; ".join(f"{listed([name for name, _ in who])} {total}" for _, who, total in rows)
    return _final_standings(
        game_key=snapshot.game.key,
        margin=min(gaps, default=0),
        line=f"{listed(winners)} won our game of {snapshot.game.name}! Final scores: {scores}.",
        table_id=snapshot.id,
        rematch_id=snapshot.rematch_id,
        rematch=_rematch(snapshot, seat),
        winners=tuple(pictures[it] for side in winning for it in sides[side] if pictures[it]),
        lobby=snapshot.lobby,
        in_club=snapshot.in_club,
        is_daily=snapshot.purpose == Purpose.DAILY,
        rounds=range(len(snapshot.finished)),
        coach=_offers_coach(snapshot, seat),
        title=f"{listed(winners)} {verb}!",
        rows=rows,
        seated=seat is not None and not snapshot.is_solo,
    )


def _rematch(snapshot: Snapshot, seat: int | None) -> str:
    """Whether the player is "seated" at the rematch, it is "open" to them, or it is "closed"."""
    if snapshot.rematch_id is None or seat is None:
        return ""
    user_id = snapshot.players[seat].user_id
    if user_id in snapshot.at_rematch:
        return "seated"
    return "open" if user_id in snapshot.welcome_at_rematch else "closed"
