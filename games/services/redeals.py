"""Dealing a round again, because a restore has put it back in play after its cards were seen."""

from collections.abc import Iterator

from django.db.models import Count

from accounts.models import User
from accounts.services import notes
from core.errors import Refused
from games.models import Round, Status, Table, Tenure
from games.rules import shuffle
from games.services.locked.checks import check_playing, own_seat
from games.storage import reader, store, writer
from hosting.backups.replaced import Replaced


def after_restore(replaced: Replaced) -> Iterator[str]:
    """A step of `restore`. It skips lessons and practices, whose seeds are known anyway."""
    deals = Round.objects.order_by("pk").values_list("pk", "commitment")
    finished = set(replaced.rows(deals.exclude(ended_at=None)))
    doubted = set(replaced.rows(deals.filter(may_be_known=True)))
    progress = set(replaced.rows(deals.filter(ended_at=None).annotate(Count("moves"))))
    in_play = Table.objects.ordinary().filter(status=Status.PLAYING)
    dealt = offered = 0
    for played in list(Round.objects.filter(table__in=in_play, ended_at=None)):
        deal = (played.pk, played.commitment)
        if deal in finished:
            _deal_again_after_restore(played, replaced)
            dealt += 1
        elif deal in doubted or (*deal, played.moves.count()) not in progress:
            Round.objects.filter(pk=played.pk).update(may_be_known=True)
            offered += 1
    if dealt:
        yield f"Rounds that had finished since the backup, and have been dealt afresh: {dealt}"
    if offered:
        yield (
            f"Rounds in play whose cards may have been seen since the backup: {offered}. "
            "Their tables are told, and any player there can have the round dealt again."
        )


def ask(*, table_id: int, user: User, number: int) -> None:
    """Ask for a redeal of round `number`, the one the player saw. It can be done only once."""
    with store.changing(table_id) as table:
        own_seat(table, user)
        check_playing(table)
        played = table.rounds.filter(number=number, ended_at=None, may_be_known=True).first()
        if played is None:
            raise Refused("That round is over, or has been dealt again already.")
        snapshot = store.load(table_id)
        _deal_again(table, played)
        text = (
            f"{snapshot.name_of(user)} had round {number + 1} of {table.full_title} dealt again, "
            "because the site was put back to an earlier copy."
        )
        _tell(table, text, but=user.pk)


def _deal_again_after_restore(played: Round, replaced: Replaced) -> None:
    shown = replaced.rows(
        Table.objects.filter(pk=played.table_id).values_list("revision", flat=True)
    )
    with store.changing(played.table_id) as table:
        # Go above every revision shown before: an open page ignores one that it already has.
        table.revision = max([table.revision, *shown])
        _deal_again(table, played)
        text = (
            f"The site was put back to an earlier copy. Round {played.number + 1} of "
            f"{table.full_title} has been dealt again, because its cards had been shown."
        )
        _tell(table, text)


def _deal_again(table: Table, played: Round) -> None:
    """Redeal the round and delete its moves, so the table's version returns to that of the deal."""
    table.version = version = played.first_version
    played.delete()
    tenures = Tenure.objects.filter(seat__table=table)
    tenures.filter(first_version__gt=version).update(first_version=version)
    tenures.filter(end_version__gt=version).update(end_version=version)
    seed = shuffle.new_seed()
    state = reader.dealt(table, number=played.number, seed=seed)
    writer.save_deal(table.pk, table.card_game, played.number, version, seed, state)
    table.turn = table.card_game.turn(state)


def _tell(table: Table, text: str, but: int | None = None) -> None:
    for seat in table.seats.select_related("user"):
        if seat.user and seat.user_id != but:
            notes.tell(user=seat.user, text=text, topic=f"redeal:{table.pk}")
