"""A seat that an earlier release left with nobody in it."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import User
from games.selectors import audit
from games.services import due_work
from games.storage import store
from tests.games.views.pages import client_of, url
from tests.support.tables import in_play, next_move

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_upgrade_gives_it_to_a_bot_which_plays_on(host, guest):
    table = in_play(host, guest)
    gone, version, _ = next_move(table)
    User.objects.filter(pk=gone).delete()
    assert audit.findings(table.pk)

    import_module("games.migrations.0015_fill_empty_seats").fill(apps, None)
    due_work.run_due()

    assert store.load(table.pk).version > version
    assert audit.findings(table.pk) == []
    assert client_of(User.objects.get()).get(url("table-manage", table)).status_code == 200
