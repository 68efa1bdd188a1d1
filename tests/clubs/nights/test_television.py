"""The television's link, what it shows, and its clock."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubs.models import Club, Night, Television
from clubs.presenters import television_page
from tests.clubs.nights.test_results import paper_night, side
from tests.games.views.pages import client_of
from tests.support import championships
from tests.support.championships import score
from tests.support.markup import parsed
from tests.support.nights import deal, lobby_of, press


def set_up(host, night, **fields):
    client_of(host).post(reverse("night-television", args=[night.club_id, night.pk]), fields)
    return Television.objects.get(night=night)


def seen(television, selector):
    page = parsed(Client().get(television.get_absolute_url()).text)
    return [it.get_text(strip=True) for it in page.select(selector)]


def status(path):
    return Client().get(path).status_code


@pytest.fixture
def night(host):
    return paper_night(host, 9)


def test_the_link_needs_no_sign_in_forgives_typing_and_is_replaced_once(night, host):
    old = set_up(host, night, do="link")
    assert set_up(host, night, do="link").token == old.token
    assert status(old.get_absolute_url()) == status(f"/tv/{old.token.upper()}/") == 200

    new, again = (set_up(host, night, do="link", replacing=old.token) for _ in range(2))

    assert new.token == again.token
    assert (status(old.get_absolute_url()), status(new.get_absolute_url())) == (404, 200)


def test_the_link_stops_with_its_club_and_a_week_after_the_night(night, host):
    path = set_up(host, night, do="link").get_absolute_url()

    Club.objects.update(closed_at=timezone.now())
    assert status(path) == 404

    Club.objects.update(closed_at=None)
    Night.objects.update(date=night.date - timedelta(days=8))
    assert status(path) == 404


def test_it_shows_no_proposal_then_everyones_seat_then_the_winners(night, host):
    television = set_up(host, night, do="link")
    Night.objects.update(spare="sit-out")
    press(host, night, "propose", number=1)
    assert seen(television, ".name") == []

    press(host, night, "discard")
    one, other = deal(night)
    assert seen(television, ".seats-slide .name") == [f"O'Member {it}" for it in range(9)]

    score(one, 2500, 1200)
    score(other, 900, 1000)
    press(host, night, "end")
    assert set(seen(television, ".winners-slide .holder bdi")) == side(one, 0)


def test_it_is_the_same_for_everyone_and_leads_nowhere(host):
    night, _ = lobby_of(host, 4)
    Night.objects.update(note="The key is under the mat.")
    deal(night)
    path = set_up(host, night, do="link").get_absolute_url()

    text = Client().get(path).text

    assert text == client_of(host).get(path).text
    assert "under the mat" not in text
    assert parsed(text).select("a, img, form") == []


def test_it_shows_a_championships_bracket_and_champions(host):
    night = championships.cup_of(host, 4)
    television = set_up(host, night, do="link")
    championships.play(night)
    assert len(seen(television, ".bracket-match bdi")) == 4

    championships.play(night)

    assert seen(television, ".champions-slide .holder bdi") == ["Member 0", "Member 1"]


def test_the_clock_is_started_once_and_belongs_to_one_game(night, host):
    set_up(host, night, do="link")
    assert set_up(host, night, minutes=30).time_left is None
    tables = deal(night, spare="sit-out")

    first, second = set_up(host, night, minutes=30), set_up(host, night, minutes=50)
    assert first.clock_ends_at == second.clock_ends_at
    assert 0 < television_page.contents(second)["seconds_left"] <= 1800
    assert set_up(host, night, do="stop").time_left is None

    running = set_up(host, night, minutes=30)
    for table in tables:
        score(table, 2000, 1000)
    deal(night, 2)
    assert running.time_left is None
