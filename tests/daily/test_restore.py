"""A restore gives no second try, and reopens nothing."""

import pytest

from daily.models import Attempt, Companion, Deal, Profile
from daily.services import profiles
from games.models import Table
from tests.hosting.backups.test_carried_over import backups  # noqa: F401
from tests.support.daily import begin, finish, play_on
from tests.support.staff import signed_in

pytestmark = pytest.mark.django_db(transaction=True)


def test_scores_made_since_the_backup_stand_and_so_do_choices(backups, host, guest, third):  # noqa: F811
    kept, under_way = finish(host), begin(guest)
    profiles.join(user=guest, sender=host)
    token, backup = Profile.objects.get(user=host).token, backups.take()
    play_on(under_way, "easy")
    finish(third, level="strong")
    profiles.replace_link(user=host)
    profiles.part(user=host, other_id=guest.pk)
    profiles.choose(user=third, private=True, reminder_hour=None)
    scores = set(Attempt.objects.values_list("user", "lead", "finished_at"))

    backups.restore(backup)

    assert set(Attempt.objects.values_list("user", "lead", "finished_at")) == scores
    assert Deal.objects.get().seeds == kept.deal.seeds
    assert signed_in(guest).post("/daily/castelino/", follow=True).context["own"].finished_at
    assert list(Table.objects.all()) == [kept.table]
    assert Profile.objects.get(user=host).token != token
    assert Profile.objects.get(user=third).private
    assert not Companion.objects.exists()
