"""Seating that suits people: changing a dealt seat, couples, and those who never move."""

import pytest
from django.urls import reverse

from clubs.models import Chair, Couple, Result
from clubs.selectors import nights
from clubs.services import members, merges
from clubs.services.nights import totals
from tests.clubs.nights.test_totals import Desk
from tests.games.views.pages import client_of
from tests.support.clubs import club_of, enrol, place_of
from tests.support.markup import parsed
from tests.support.nights import SHORT_RULES, come, deal, night_of, press, tables_of


def room(host, count):
    club = club_of(host, *(f"Member {it}" for it in range(count)))
    club.rules = SHORT_RULES
    club.save()
    return come(night_of(club, real_cards=True))


@pytest.fixture
def night(host):
    """Two tables, and one who sits out."""
    night = room(host, 9)
    deal(night)
    return night


def chair_at(night, table, position=0):
    return Chair.objects.get(sitting__night=night, table__number=table, position=position)


def give(host, chair, member, *, version=None, **more):
    """Whether the page took it."""
    sitting = chair.sitting
    path = reverse("night-seat-change", args=[sitting.night.club_id, sitting.night_id, 1])
    sent = {"version": version or sitting.version, "chair_id": chair.pk, "member_id": member.pk}
    return client_of(host).post(path, sent | more).status_code == 302


def finish(night, host, *rows):
    slips = [totals.Slip(it.pk, row) for it, row in zip(tables_of(night, 1), rows, strict=False)]
    assert totals.enter(night_id=night.pk, user=host, number=1, slips=slips) == {}
    return dict(Result.objects.values_list("member", "total"))


def notes(user, night):
    page = parsed(client_of(user).get(night.get_absolute_url()).text)
    return [it["data-note"] for it in page.select("[data-note]")]


def test_two_swap_tables_once_for_two_taps_and_each_gets_the_new_seats_score(night, host):
    one, other = chair_at(night, 1), chair_at(night, 2, position=1)
    first, second = one.member, other.member

    assert give(host, one, second) and give(host, one, second)

    scored = finish(night, host, [2500, 1200], [1800, 2100])
    assert (scored[second.pk], scored[first.pk], len(scored)) == (2500, 2100, 8)


def test_the_one_who_sat_out_plays_and_the_replaced_player_sits_out(night, host):
    chair, bench = chair_at(night, 1), Chair.objects.get(table=None)
    replaced, sitter = chair.member, bench.member

    assert give(host, chair, sitter)

    scored = finish(night, host, [2500, 1200])
    assert scored[sitter.pk] == 2500 and replaced.pk not in scored
    assert Chair.objects.get(table=None).member == replaced


def test_a_latecomer_replaces_someone_who_has_gone_and_keeps_the_pad(night, host, guest):
    chair, late = chair_at(night, 1), enrol(night.club, guest)
    gone = chair.member

    assert give(host, chair, late, gone="on")

    assert late in nights.ready(night) and gone not in nights.ready(night)
    assert tables_of(night, 1)[0].pad.keeper == guest


def test_no_seat_changes_after_its_result_or_on_a_seating_that_has_changed(night, host):
    seen = chair_at(night, 2).sitting.version
    give(host, chair_at(night, 1), Chair.objects.get(table=None).member)
    finish(night, host, [2500, 1200])
    before, sitter = list(Chair.objects.values()), Chair.objects.get(table=None).member

    assert not give(host, chair_at(night, 1), sitter)
    assert not give(host, chair_at(night, 2), chair_at(night, 1).member)
    assert not give(host, chair_at(night, 2), sitter, version=seen)
    assert list(Chair.objects.values()) == before


def test_totals_typed_before_a_seat_changed_are_queried(night, host):
    desk = Desk(night, host)
    give(host, chair_at(night, 1), Chair.objects.get(table=None).member)

    assert desk.save((2500, 1200), (1800, 2100)) == ["table1"]


def test_a_split_couple_is_told_of_to_the_organiser_and_to_no_bystander(night, host, guest):
    Couple.objects.create(one=chair_at(night, 1).member, other=chair_at(night, 1, 2).member)
    enrol(night.club, guest)
    assert notes(host, night) == []

    give(host, chair_at(night, 1, 2), chair_at(night, 1, 1).member)
    assert (notes(host, night), notes(guest, night)) == (["split"], [])
    give(host, chair_at(night, 1), Chair.objects.get(table=None).member)
    assert notes(host, night) == ["one out"]


def test_a_couple_that_sits_out_is_named_before_and_after_the_deal(host):
    night = room(host, 6)
    people = nights.ready(night)
    Couple.objects.bulk_create(Couple(one=people[at], other=people[at + 1]) for at in (0, 2, 4))

    press(host, night, "terms", spare="sit-out")
    press(host, night, "propose", number=1)
    assert notes(host, night) == ["both out"]
    press(host, night, "deal", number=1, version=night.sittings.get().version)
    assert notes(host, night) == ["both out"]


def arrange_room(host, night, **fields):
    """Whether the page took it."""
    return (
        client_of(host).post(reverse("night-room", args=[night.club_id]), fields).status_code == 302
    )


def test_two_people_never_move_even_when_their_table_is_past_the_last_needed(host):
    night = room(host, 12)
    one, other = (place_of(night.club, f"Member {it}") for it in (3, 8))
    assert arrange_room(host, night, naming="own", names="Window\n\nDoor")
    assert arrange_room(host, night, member_id=one.pk, number=2)
    assert arrange_room(host, night, member_id=other.pk, number=5)

    for number in (1, 2, 3):
        assert [it.name for it in deal(night, number)] == ["Window", "Door", "Table 5"]

    assert [it.table.name for it in one.chairs.all()] == ["Door"] * 3
    assert [it.table.name for it in other.chairs.all()] == ["Table 5"] * 3
    assert notes(host, night) == []


def test_new_names_leave_earlier_games_alone_and_a_member_stays_with_their_tables_name(night, host):
    member = chair_at(night, 1).member
    arrange_room(host, night, member_id=member.pk, number=1)

    arrange_room(host, night, naming="own", names="Door\nAster")
    deal(night, 2)
    arrange_room(host, night, naming="numbers")
    deal(night, 3)

    names = [[it.name for it in tables_of(night, number)] for number in (1, 2, 3)]
    assert names == [["Aster", "Bluebell"], ["Door", "Aster"], ["Table 1", "Table 2"]]
    assert place_of(night.club, member.name).stays_at == 2


@pytest.mark.parametrize("names", ["", "Door\ndoor", "x" * 25, "Table 2", "7"])
def test_names_that_would_not_tell_the_tables_apart_are_refused(host, names):
    assert not arrange_room(host, room(host, 0), naming="own", names=names)


def test_when_too_many_stay_at_one_table_the_one_who_has_to_move_is_named(host):
    night = room(host, 8)
    for member in nights.ready(night)[:5]:
        arrange_room(host, night, member_id=member.pk, number=1)

    deal(night)

    assert notes(host, night) == ["moved"]


def test_staying_at_a_table_survives_a_merge_and_goes_with_the_member(host):
    night = room(host, 2)
    (kept, dropped), by = nights.ready(night), {"club_id": night.club_id, "user": host}
    arrange_room(host, night, member_id=dropped.pk, number=1)
    staying = night.club.members.exclude(stays_at=None)

    merges.merge(**by, kept_id=kept.pk, dropped_id=dropped.pk)
    assert staying.get() == kept
    members.remove(**by, member_id=kept.pk)
    assert not staying.exists()
