"""A restore gives no second try, and reopens nothing."""

import pytest

from daily.models import Attempt, Companion, Deal, Profile
from daily.selectors import results
from daily.services import profiles
from games.models import Table
from games.selectors import audit
from games.services import absence
from tests.hosting.backups.test_carried_over import backups  # noqa: F401
from tests.support.daily import begin, finish, play_on
from tests.support.staff import signed_in

pytestmark = pytest.mark.django_db(transaction=True)


def test_scores_made_since_the_backup_stand_and_so_do_choices(backups, host, guest, third):  # noqa: F811
    kept, under_way = finish(host), begin(guest)
    profiles.join(user=guest, sender=host)
    profiles.choose(user=host, private=False, reminder_hour=9)
    token, backup = Profile.objects.get(user=host).token, backups.take()
    play_on(under_way, "easy")
    finish(third, level="strong")
    profiles.replace_link(user=host)
    profiles.part(user=host, other_id=guest.pk)
    profiles.choose(user=third, private=True, reminder_hour=None)
    profiles.choose(user=host, private=False, reminder_hour=None)
    scores = set(Attempt.objects.values_list("user", "lead", "finished_at"))

    backups.restore(backup)

    assert set(Attempt.objects.values_list("user", "lead", "finished_at")) == scores
    assert Deal.objects.get().seeds == kept.deal.seeds
    assert signed_in(guest).post("/daily/castelino/", follow=True).context["own"].finished_at
    assert list(Table.objects.all()) == [kept.table]
    assert Profile.objects.get(user=host).token != token
    assert Profile.objects.get(user=third).private
    assert not Companion.objects.exists()
    assert not Profile.objects.exclude(reminder_hour=None, reminder_due_at=None).exists()


def test_a_deal_made_since_the_backup_keeps_its_cards_and_scores(backups, host, guest):  # noqa: F811
    backup = backups.take()
    played = finish(host)
    seeds, par = played.deal.seeds, played.deal.par

    backups.restore(backup)

    again = begin(host, seed=2)
    assert (again.finished_at, again.lead) == (played.finished_at, played.lead)
    assert (begin(guest, seed=2).deal.seeds, again.deal.par) == (seeds, par)


def test_a_try_under_way_goes_on_from_where_it_had_got(backups, host, guest):  # noqa: F811
    early = play_on(begin(host), until=lambda it: it.version == 2)
    absence.pause(table_id=early.table_id, user=host)
    backup = backups.take()
    absence.resume(table_id=early.table_id, user=host)
    tries = [play_on(it, until=lambda it: it.finished) for it in (early, begin(guest))]
    moves = {it.user: results.moves_at(it.table_id) for it in tries}

    backups.restore(backup)

    assert {it.user: results.moves_at(it.table_id) for it in Attempt.objects.all()} == moves
    for attempt in Attempt.objects.all():
        assert play_on(attempt).finished_at
        assert audit.findings(attempt.table_id) == []
