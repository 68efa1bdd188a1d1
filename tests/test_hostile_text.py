"""Text that PostgreSQL cannot hold, or that grows when it is tidied, sent to every route."""

import re
import sys

import pytest
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.urls import get_resolver, resolve, reverse

from scorepad.forms.names import title_field
from tests.games.test_a_game_in_one_place import sources
from tests.games.views.pages import client_of
from tests.support.clubs import club_table, place_of
from tests.support.nights import lobby_of
from tests.support.pads import pad_of

READ_BY_A_VIEW = re.compile(r'(?:GET|POST)(?:\.get\(|\.getlist\(|\[)"([\w-]+)"')
LIGATURE = "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}"  # Eighteen letters in one.


def addresses(ids):
    routes = get_resolver().reverse_dict
    for name in sorted(key for key in routes if isinstance(key, str)):
        [(_, parts), *_], *_ = routes[name]
        values = {part: ids.get(part, 1) for part in parts}
        path = reverse(name, kwargs=values)
        if "action" not in parts:
            yield path
            continue
        for found in vars(sys.modules[resolve(path).func.__module__]).values():
            if isinstance(found, dict) and all(map(callable, found.values())):
                yield from (reverse(name, kwargs=values | {"action": it}) for it in found)


def no_nul(execute, sql, params, many, context):
    assert not any(isinstance(it, str) and "\0" in it for it in params or ()), sql
    return execute(sql, params, many, context)


def test_a_nul_in_any_field_reaches_no_query(host):
    night, people = lobby_of(host, 4)
    ids = {
        "club_id": night.club_id,
        "night_id": night.pk,
        "member_id": place_of(night.club, people[0]).pk,
        "season_id": night.club.seasons.get().pk,
        "table_id": club_table(night.club, host, size=3, start=False).pk,
        "pad_id": pad_of(host).pk,
        "user_id": people[0].pk,
        "key": "castelino",
        "game": "castelino",
    }
    views = "".join(sources(".py").values())
    fields = dict.fromkeys(READ_BY_A_VIEW.findall(views), "a\0")
    paths = list(addresses(ids))
    assert "game" in fields and len(paths) > 100

    for path in paths:
        with transaction.atomic(), connection.execute_wrapper(no_nul):
            client = client_of(host)
            assert client.get(path, fields).status_code < 500, path
            assert client.post(path, fields).status_code < 500, path
            transaction.set_rollback(True)


@pytest.mark.parametrize("names", [LIGATURE * 9000, "a" + "\u0301\u0316" * 40_000], ids=range(2))
def test_a_roster_that_is_costly_to_tidy_adds_nobody_and_keeps_the_paste(host, names):
    night, _ = lobby_of(host, 2)

    page = client_of(host).post(reverse("club-add", args=[night.club_id]), {"names": names})

    assert page.status_code == 200
    assert names in page.text
    assert night.club.members.count() == 3


def test_a_pads_name_is_measured_before_it_is_tidied(monkeypatch):
    monkeypatch.delattr("core.person_names.tidy")

    with pytest.raises(ValidationError, match="characters at most"):
        title_field().clean("a" + "\u0301" * 80_000)
