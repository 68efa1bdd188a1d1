"""The access helpers of every view of a table."""

from django.http import Http404

from accounts.http import SignedInRequest
from core.errors import NoSuchTable
from games.models import Table
from games.storage import store
from games.storage.snapshot import Snapshot


def visible_table(request: SignedInRequest, table_id: int) -> Snapshot:
    """The table, for its players and spectators. To anyone else it does not exist."""
    try:
        return store.load_for(table_id, request.user.pk)
    except NoSuchTable:
        raise Http404 from None


def played_table(request: SignedInRequest, table_id: int) -> Snapshot:
    """The table, also for someone who left it and has its result in their history."""
    if Table.objects.filter(pk=table_id, results__user=request.user).exists():
        return store.load(table_id)
    return visible_table(request, table_id)


def own_table(request: SignedInRequest, table_id: int) -> Snapshot:
    """The table, for its players alone."""
    snapshot = visible_table(request, table_id)
    if snapshot.seat_of(request.user.pk) is None:
        raise Http404
    return snapshot


def held_table(request: SignedInRequest, table_id: int) -> Snapshot:
    """The table, for those of `played_table`'s people who have held a seat at it in play."""
    snapshot = played_table(request, table_id)
    if not snapshot.has_seated(request.user.pk):
        raise Http404
    return snapshot
