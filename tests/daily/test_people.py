"""Whose results a person sees, and the link that adds to them."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.services import blocks
from clubs.models import Member
from daily.models import Companion, Profile
from daily.presenters import comparison
from daily.selectors import people, results
from daily.services import profiles
from games.models import Move
from games.services import seating, tables
from hosting.models import Site
from tests.support.clubs import club_of
from tests.support.daily import begin, finish, play_on, scored
from tests.support.markup import parsed
from tests.support.staff import signed_in
from tests.support.tables import in_play

TODAY = reverse("daily-today", args=["castelino"])


def seen_by(user):
    return set(people.of(user)) - {user}


def link_of(user):
    scored(timezone.localdate(), {user: 7})
    return parsed(signed_in(user).get(TODAY).text).select_one("#daily-link")["value"]


def test_ones_people_share_a_club_or_have_played_at_a_private_table(host, guest, third, outsider):
    club_of(host, guest)
    in_play(host, third)
    listed = in_play(host, outsider, listed=True)
    assert (seen_by(host), seen_by(guest), seen_by(outsider)) == ({guest, third}, {host}, set())

    for user in (host, outsider):
        seating.leave(table_id=listed.pk, user=user)
    Member.objects.filter(user=guest).update(left_at=timezone.now())
    assert (seen_by(host), seen_by(guest)) == ({third}, set())


def test_unlisting_a_table_does_not_make_its_strangers_ones_people(host, outsider):
    table = in_play(host, outsider, listed=True)

    tables.configure(
        table_id=table.pk, user=host, listed=False, hints=True, spectators=False, pace=None
    )

    assert (seen_by(host), seen_by(outsider)) == (set(), set())


def test_a_block_hides_both_ways_and_privacy_one_way(host, guest, third):
    club = club_of(host, guest, third)

    blocks.block(by=guest, blocked=host)
    signed_in(third).post(reverse("daily-choices"), {"private": "on"})

    assert (seen_by(host), seen_by(guest), seen_by(third)) == (set(), set(), {host, guest})
    assert list(people.in_club(host, club)) == [host]


def test_a_name_leads_to_the_first_move_at_which_the_two_differed(host, guest, outsider):
    club_of(host, guest)
    own, theirs = finish(host, level="strong"), finish(guest, level="easy")
    finish(outsider)
    client = signed_in(host)

    [name] = parsed(client.get(TODAY).text).select("#results a")
    page = client.get(name["href"], follow=True)

    number, at = page.context["round"].number, page.context["at"]
    ours, hers = results.moves_at(own.table_id), results.moves_at(theirs.table_id)
    assert ours[:number] == hers[:number]
    assert ours[number][: at - 1] == hers[number][: at - 1]
    assert ours[number][at - 1] != hers[number][at - 1]
    assert not parsed(page.text).select("#second-thoughts")
    assert signed_in(outsider).get(name["href"]).status_code == 404
    profiles.choose(user=guest, private=True, reminder_hour=None)
    assert client.get(page.request["PATH_INFO"]).status_code == 404


def test_the_order_in_which_a_books_cards_were_tapped_is_no_difference(host, guest):
    def has_laid(snapshot):
        return Move.objects.filter(round__table=snapshot.id, seat=0, data__type="lay").exists()

    own, theirs = (play_on(begin(it, "hand-and-foot"), until=has_laid) for it in (host, guest))
    lay = Move.objects.get(round__table=theirs.table_id, seat=0, data__type="lay")
    for play in lay.data["plays"]:
        play["cards"].reverse()
    lay.save()
    assert results.moves_at(own.table_id) != results.moves_at(theirs.table_id)
    assert comparison.partings(own.table_id, theirs.table_id) == []

    lay.data["plays"][0]["cards"].pop()
    lay.save()
    assert comparison.partings(own.table_id, theirs.table_id)[0].at == lay.number + 1


@pytest.fixture
def by_invitation(db):
    site = Site.current()
    site.sign_up = Site.SignUp.INVITATION
    site.save()


def test_the_link_invites_a_newcomer_and_offers_a_place_which_either_can_end(host, by_invitation):
    link, client = link_of(host), Client()
    path = client.get(link).request["PATH_INFO"]

    client.post(reverse("account_quick_signup"), {"username": "Moana", "next": path}, follow=True)
    moana = User.objects.get(username="Moana")
    assert seen_by(host) == set()

    led_to = {client.post(link).url, client.post(link).url, client.get(link).url}
    assert led_to == {f"{TODAY}{timezone.localdate()}/"}
    assert (seen_by(host), seen_by(moana), Companion.objects.count()) == ({moana}, {host}, 1)

    signed_in(host).post(reverse("daily-part", args=[moana.pk]))
    assert seen_by(host) == seen_by(moana) == set()


def test_a_replaced_link_neither_invites_nor_joins(host, guest, by_invitation):
    link, visitor = link_of(host), Client()
    visitor.get(link)

    signed_in(host).post(reverse("daily-replace-link"))

    visitor.post(reverse("account_quick_signup"), {"username": "Moana"})
    assert not User.objects.named("Moana")
    assert signed_in(guest).post(link).status_code == 404
    assert Profile.objects.get().token not in link


def test_neither_the_sender_nor_someone_blocked_joins_by_the_link(host, guest):
    link = link_of(host)
    blocks.block(by=host, blocked=guest)

    for user in (host, guest):
        assert (
            signed_in(user).get(link).status_code == signed_in(user).post(link).status_code == 302
        )
    assert not Companion.objects.exists()
