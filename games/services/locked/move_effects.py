"""What a move does to a table, worked out whole before anything is written."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from games.models import Status
from games.rules import shuffle
from games.rules.game import Details, Json
from games.rules.glossary import Glossary
from games.storage import reader, turn_state
from games.storage.snapshot import Deal, Entry, FinishedRound, Snapshot, Stored
from games.storage.writer import Change, Made


def make(
    stored: Stored, move: Json, *, bot: str, now: datetime, new_seed: Callable[[], str]
) -> Change:
    """Raises IllegalMove. A round's last move also scores it, and deals the next."""
    before, game = stored.snapshot, stored.snapshot.game
    assert before.deal
    played = state = game.apply(stored.state, move)
    move = game.clean_move(move)
    player = before.players[move["seat"]]
    after = replace(
        before,
        version=before.version + 1,
        revision=before.revision + 1,
        turn=game.turn(state),
        asker=reader.asker_of(game, state),
        views=reader.views_of(game, state, len(before.players)),
    )
    entry = Entry(
        version=after.version,
        round=before.deal.number,
        seat=player.position,
        event=game.event(before.view(None), move, after.view(None)),
        name=player.name,
        stand_in=bool(bot) and player.user_id is not None,
    )
    seed = ""
    if after.turn is None:
        after = _scored(after, played)
        if len(after.finished) < after.rounds_in_all:
            seed = new_seed()
            after, state = _dealt(after, seed)
        else:
            after = replace(after, status=Status.FINISHED, code="")
    step = turn_state.advance(before, after, now, by_bot=bool(bot))
    return Change(before, step, now, state, Made(entry, move, bot, played), seed)


def _scored(snapshot: Snapshot, state: object) -> Snapshot:
    assert snapshot.deal
    result = snapshot.game.result(state)
    done = FinishedRound(
        number=snapshot.deal.number,
        commitment=snapshot.deal.commitment,
        scores=tuple(result.scores),
        details=_in_words(result.details, snapshot.glossary),
        names=tuple(player.name for player in snapshot.players),
        last_move=snapshot.version - 1,
    )
    return replace(snapshot, finished=(*snapshot.finished, done))


def _in_words(details: Details, glossary: Glossary) -> Details:
    """Put score lines in the table's own words, which are fixed before its first deal."""
    said = details.copy()
    said["lines"] = [
        [line | {"label": glossary.say(line["label"])} for line in side] for side in said["lines"]
    ]
    return said


def _dealt(snapshot: Snapshot, seed: str) -> tuple[Snapshot, object]:
    game, number, seats = snapshot.game, len(snapshot.finished), len(snapshot.players)
    state = reader.dealt(snapshot, number=number, seed=seed)
    deal = Deal(0, number, shuffle.commitment(seed), snapshot.version)  # The writer gives the id.
    views = reader.views_of(game, state, seats)
    return replace(snapshot, deal=deal, turn=game.turn(state), views=views), state
