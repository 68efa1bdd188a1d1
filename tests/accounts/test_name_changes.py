from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.services import names, sanctions
from moderation.services import players
from moderation.services.logged_actions import Decision
from tests.accounts.helpers import device_of, sign_in, text, who
from tests.support.markup import parsed
from tests.support.tables import PASSWORD, in_play

NAME = "/accounts/name/"


def rename(device, name, **more):
    return device.post(NAME, {"username": name, **more})


def test_a_slip_at_the_door_is_mended_and_the_seat_is_kept(host, newcomer):
    table, phone = in_play(host, newcomer), device_of(newcomer)

    rename(phone, "  Aunt   North ")

    assert who(phone) == "Aunt North"
    assert "Aunt North" in device_of(host).get(table.get_absolute_url()).text
    assert table.seats.get(position=1).user == newcomer


def test_someone_with_a_password_gives_it_and_then_signs_in_by_the_new_name(host):
    tablet = device_of(host)

    assert parsed(rename(tablet, "North", oldpassword="a guess").text).find("input", value="North")
    assert who(tablet) == "Host"
    rename(tablet, "North", oldpassword=PASSWORD)
    assert sign_in(Client(), "north").status_code == 302


@pytest.mark.parametrize(
    ("name", "why"), [(" hOST", "already has"), ("<b>", "cannot have"), ("", "Type your name")]
)
def test_a_name_that_could_not_sign_up_is_refused(host, newcomer, name, why):
    assert why in text(rename(device_of(newcomer), name))
    assert User.objects.named("Newcomer")


def test_only_real_changes_count_towards_the_limit(host, newcomer):
    phone = device_of(newcomer)

    for name in ("Host", "Nroth", "Nroth", "north", "North"):
        rename(phone, name)

    assert rename(phone, "South").status_code == 429
    assert who(phone) == "North"


def test_a_name_that_a_moderator_took_away_stays_away_for_a_month(newcomer, admin, monkeypatch):
    phone = device_of(newcomer)
    players.rename(player=newcomer, decision=Decision(admin, "Rude"), name="Player")

    assert "A moderator chose this name" in rename(phone, "Newcomer").text
    assert who(phone) == "Player"
    later = timezone.now() + names.FIXED_FOR
    monkeypatch.setattr(timezone, "now", lambda: later)
    rename(phone, "North")
    assert who(phone) == "North"


def test_a_muted_player_cannot_talk_through_their_name(newcomer):
    sanctions.mute(user=newcomer, until=timezone.now() + timedelta(hours=1))

    assert "while you are muted" in rename(device_of(newcomer), "You all cheat").text
    assert User.objects.named("Newcomer")
