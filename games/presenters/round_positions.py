"""The table after `at` moves of a finished round, with whoever sat there then."""

from games.models import Round
from games.screens import results, review
from games.screens.screen import screen_of
from games.selectors.history import Replay
from games.storage.snapshot import Snapshot


def names_at(snapshot: Snapshot, played: Round, at: int) -> tuple[str, ...]:
    move = played.first_version + max(at - 1, 0)
    return tuple(seat.at(move).name for seat in snapshot.holders)


def face_up(snapshot: Snapshot, played: Round, replay: Replay, at: int, first: int = 0) -> str:
    names = names_at(snapshot, played, at)
    pictures, state = results.pictures_of(snapshot, names), replay.states[at]
    return review.position(
        snapshot.game, snapshot.options, state, names, pictures, snapshot.glossary, first
    )


def as_seen(snapshot: Snapshot, played: Round, replay: Replay, at: int, seat: int) -> str:
    """The position as the player of the next move saw it, from `seat`."""
    game, state, names = snapshot.game, replay.states[at], names_at(snapshot, played, at + 1)
    return review.seen(
        screen_of(game.key, snapshot.glossary),
        seat=seat,
        own=game.view(state, seat),
        public=game.view(state, None),
        sides=snapshot.sides,
        names=names,
        pictures=results.pictures_of(snapshot, names),
    )
