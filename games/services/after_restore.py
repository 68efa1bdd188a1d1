"""A step of `restore`: a link to a table or to saved rules that was replaced since stays dead."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from core.tokens import new_token
from games.models import SavedRules, Table
from games.selectors import codes
from hosting.backups.replaced import Replaced


def replace_links(replaced: Replaced) -> Iterator[str]:
    """Changed links get a new token, since either database may hold the revoked one."""
    tables = _changed(Table.objects.values_list("pk", "created_at", "token"), replaced)
    for pk in tables:
        Table.objects.filter(pk=pk).update(token=new_token())
        Table.objects.filter(pk=pk).exclude(code="").update(code=codes.unused_code())
    rules = _changed(SavedRules.objects.values_list("pk", "user", "token"), replaced)
    for pk in rules:
        SavedRules.objects.filter(pk=pk).update(token=new_token())
    if count := len(tables) + len(rules):
        yield (
            f"Links to tables and saved rules that were replaced since the backup: {count}. "
            "They stay dead, so send new ones to whoever needs them."
        )


def _changed(links: QuerySet[Any, Any], replaced: Replaced) -> list[int]:
    """Each row is an id, a value that tells it from another row with that id, and a token."""
    theirs = {(pk, mark): token for pk, mark, token in replaced.rows(links)}
    return [pk for pk, mark, token in links if theirs.get((pk, mark), token) != token]
