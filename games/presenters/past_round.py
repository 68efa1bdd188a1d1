"""A finished round: stepping through it, and checking its shuffle."""

from typing import Any

from games.models import Round
from games.presenters import coach_page, round_positions, round_stops
from games.rules import shuffle
from games.screens import results, status
from games.screens import table as table_screen
from games.screens.screen import screen_of
from games.selectors import coach_reviews, history
from games.storage.snapshot import Snapshot


def step(
    snapshot: Snapshot, played: Round, asked: int, user_id: int | None = None
) -> dict[str, Any]:
    """The table after `asked` moves, or after the last that can be replayed.

    The turns and the coach's findings in it are those of `user_id`, who is reading.
    """
    replay = history.replay(snapshot, played)
    last = len(replay.states) - 1
    at = min(asked, last)
    entries = history.entries_of(snapshot, played, range(at - 1, at))
    own = history.own_moves(played, user_id) if user_id else {}
    asked_for = coach_reviews.review_of(played, user_id) if user_id and own else None
    stored = asked_for.findings if asked_for else None
    findings = coach_page.listed(stored, replay) if stored else []
    moments = sorted([*round_stops.key_moments(snapshot, played, last), *map(_stop, findings)])
    own_seat = snapshot.seat_of(user_id) or 0
    return {
        "has_played": bool(own),
        "is_own_move": at in own and at < last,
        "is_coached": bool(stored),
        "finding": next((it for it in findings if it.move == at), None),
        "moments": moments,
        "moment_jumps": round_stops.jumps(sorted({it.at for it in moments}), at),
        "turn_jumps": round_stops.jumps(round_stops.own_turns(snapshot, replay, own), at),
        "at": at,
        "last": last,
        "told": table_screen.line(snapshot, entries[0])["text"]
        if at
        else _opening(snapshot, played, replay),
        "position": round_positions.face_up(snapshot, played, replay, at, own_seat),
        "result": results.sheet(snapshot, played.number) if at == last else "",
        "stops_short": not replay.is_whole,
    }


def shuffle_check(snapshot: Snapshot, played: Round) -> dict[str, Any]:
    seed, replay = history.seed_of(played), history.replay(snapshot, played)
    digest = shuffle.commitment(seed)
    return {
        "seed": seed,
        "digest": digest,
        "moves": played.moves.count(),
        "seed_matches": digest == played.commitment,
        "play_matches": replay.is_whole and _ends_as_it_did(snapshot, played, replay.states[-1]),
        "deal": round_positions.face_up(snapshot, played, replay, 0),
    }


def _stop(finding: coach_page.Finding) -> round_stops.Moment:
    told = "cost" if finding.place else "gained"
    return round_stops.Moment(finding.move, f"The coach: your next move {told} {finding.worth}")


def _ends_as_it_did(snapshot: Snapshot, played: Round, state: object) -> bool:
    game, shown = snapshot.game, snapshot.finished[played.number]
    if game.turn(state) is not None:
        return False
    result = game.result(state)
    return result.scores == shown.scores and result.details["hands"] == shown.details["hands"]


def _opening(snapshot: Snapshot, played: Round, replay: history.Replay) -> str:
    screen = screen_of(snapshot.game.key, snapshot.glossary)
    view = snapshot.game.view(replay.states[0], None)
    return status.opening(screen, view, round_positions.names_at(snapshot, played, 0))
