"""Until someone has finished a daily deal, their pages are the same whatever it holds."""

import pytest
from django.contrib import admin
from django.db.models import F
from django.urls import reverse

from core.errors import Refused
from daily.models import Attempt, Deal, Profile
from daily.services import profiles
from games.models import Move, Round, RoundSecret, Table
from games.rules import shuffle
from games.services import solo
from games.services.coach import review_requests
from tests.hidden_cards.test_pages import _same_clock_and_csrf_token, browser, fetch, paths_of  # noqa: F401
from tests.hidden_cards.worlds import keeping_a_table
from tests.support.clubs import club_of
from tests.support.daily import begin, finish, play_on
from tests.support.staff import list_of, make_admin, page_of


@pytest.fixture
def reader(db):
    """An admin, who can fetch the most."""
    return make_admin()


def every_path(sister, club):
    deal, user = sister.deal, sister.user
    game, day = reverse("daily-today", args=[deal.game]), deal.get_absolute_url()
    paths = [
        "/",
        "/daily/",
        game,
        day,
        f"{game}calendar/",
        f"{game}week/",
        f"{game}week/{club.pk}/",
    ]
    paths += [f"{day}{user.pk}/", f"{day}{user.pk}/0/?move=5", f"/daily/table/{sister.table_id}/"]
    paths += [
        reverse("daily-link", args=[Profile.objects.get(user=user).token, deal.game, deal.day])
    ]
    paths += [reverse("profile", args=[user.pk]), reverse("account_download"), "/admin/"]
    paths += [list_of(model) for model in admin.site._registry]
    paths += [page_of(sister), page_of(user), page_of(Move.objects.first())]
    for table in Table.objects.filter(host=user):
        played = table.rounds.first()
        paths += [*paths_of(table), page_of(table), page_of(played), list_of(Move, round=played.pk)]
    return paths


def change_all_of_it(sister, dealt):
    """Other cards, moves, scores and par. The reader's own `dealt` rounds stay as they were."""
    seeds = sister.deal.seeds
    seeds = seeds[:dealt] + [shuffle.new_seed() for _ in seeds[dealt:]]
    Deal.objects.update(seeds=seeds, par=F("par") + 77, par_run=[77])
    Attempt.objects.filter(pk=sister.pk).update(lead=-7777, run=[-7777])
    rounds = Round.objects.filter(table__host=sister.user)
    rounds.finished().update(scores=[7777] * sister.deal.size)
    RoundSecret.objects.filter(round__in=rounds).update(seed=shuffle.new_seed())
    Move.objects.filter(round__in=rounds).update(data={"card": "7H"}, event={"card": "7H"})


@pytest.mark.parametrize(("game", "dealt"), [("hand-and-foot", 0), ("castelino", 2)])
def test_nothing_of_a_deal_reaches_someone_who_has_not_finished_it(
    reader, guest, third, game, dealt
):
    club = club_of(reader, guest, third)
    with keeping_a_table():
        sister = finish(guest, game)
        solo.practice(user=guest, table_id=sister.table_id, number=0, moves=8)
        Attempt.objects.create(  # Someone for her to beat or lose to in the week's table.
            **Attempt.objects.values("deal_id", "started_at", "finished_at", "late").get(),
            **{"user": third, "time_zone": "UTC", "lead": -7000, "run": [-7000]},
        )
        paths = every_path(sister, club)
        if dealt:
            own = play_on(begin(reader, game), until=lambda it: len(it.finished) == dealt - 1)
            paths += paths_of(own.table)
    client = browser(reader)
    fetch(client, paths)  # A missing row's admin page leaves a message for the next page.

    one = fetch(client, paths)
    change_all_of_it(sister, dealt)
    other = fetch(client, paths)

    assert [path for path in paths if one[path] != other[path]] == []
    assert guest.name.encode() in one[sister.deal.get_absolute_url()][1]
    assert not any(seed.encode() in it for seed in sister.deal.seeds for _, it in one.values())


def test_the_comparison_notices_once_the_reader_has_finished(reader, guest):
    profiles.join(user=reader, sender=guest)
    with keeping_a_table():
        sister, _ = finish(guest), finish(reader)
    client, paths = browser(reader), [sister.deal.get_absolute_url(), "/daily/castelino/week/"]

    one = fetch(client, paths)
    change_all_of_it(sister, 3)

    assert [it for it, page in fetch(client, paths).items() if page == one[it]] == []


def test_ones_own_early_rounds_are_not_reviewed_coached_or_tried_again_until_the_end(host):
    with keeping_a_table():
        table_id = play_on(begin(host), until=lambda it: it.finished).table_id
    client = browser(host)

    for route in ("round-review", "round-coach"):
        assert client.get(reverse(route, args=[table_id, 0])).status_code == 404
    with pytest.raises(Refused):
        solo.practice(user=host, table_id=table_id, number=0, moves=0)
    with pytest.raises(Refused):
        review_requests.ask(user=host, table_id=table_id, number=0)
