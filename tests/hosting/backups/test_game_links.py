"""A restore revives no link to a table or to saved rules."""

import pytest

from games.models import SavedRules
from games.selectors import codes as table_codes
from games.services import saved_rules, tables
from tests.hosting.backups.test_carried_over import backups  # noqa: F401
from tests.support.tables import waiting_room

pytestmark = pytest.mark.django_db(transaction=True)


def test_replaced_links_to_tables_and_saved_rules_stay_dead(backups, host):  # noqa: F811
    leaked, other = waiting_room(host, size=2), waiting_room(host, size=2)
    rules = SavedRules.objects.create(user=host, game="castelino", name="Ours", options={})
    backup = backups.take()
    tables.replace_link(table_id=leaked.pk, user=host, old=leaked.token)
    saved_rules.replace_link(user=host, saved_id=rules.pk, old=rules.token)

    backups.restore(backup)

    for way in (lambda it: it.code, lambda it: f"/join/{it.token}/"):
        assert [table_codes.find(way(it)) for it in (leaked, other)] == [None, other]
    assert SavedRules.objects.get().token != rules.token
