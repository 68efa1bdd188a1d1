"""The picture at a person's seat."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from accounts.pictures import BOT_PICTURES, PICTURES, given_to
from games.storage import store
from tests.support.markup import parsed
from tests.support.tables import in_play

CHOOSER = "/accounts/picture/"


def test_every_picture_is_drawn_and_has_its_style():
    styles = Path(finders.find("accounts/pictures.css"))
    keys = {*PICTURES, *BOT_PICTURES}

    assert {it.stem for it in (styles.parent / "pictures").iterdir()} == keys
    assert set(re.findall(r'"(\w+)"\] .*pictures/\1\.svg', styles.read_text())) == keys


def test_a_family_that_signs_up_together_starts_with_different_pictures():
    assert len({given_to(user_id) for user_id in range(95, 103)}) == 8


def test_each_bot_has_the_picture_of_its_name(host):
    _, *bots = store.load(in_play(host, *["steady"] * 7).pk).players

    assert [bot.picture for bot in bots] == [bot.name.lower() for bot in bots]


def test_one_tap_chooses_a_picture_shows_it_at_the_table_and_leads_back(
    client, host, guest, django_capture_on_commit_callbacks
):
    table = in_play(host, guest)
    before = store.load(table.pk)
    wanted = next(key for key in PICTURES if key != before.players[0].picture)
    client.force_login(host)

    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            response = client.post(CHOOSER, {"picture": wanted, "next": table.get_absolute_url()})

    after = store.load(table.pk)
    assert response.url == table.get_absolute_url()
    assert (after.players[0].picture, after.revision) == (wanted, before.revision + 1)
    assert parsed(client.get(CHOOSER).text).select_one("form [aria-current]")["value"] == wanted


@pytest.mark.parametrize("picture", ["teapot", "../cat", ""])
def test_only_a_picture_that_is_offered_can_be_chosen(client, host, picture):
    client.force_login(host)

    response = client.post(CHOOSER, {"picture": picture})

    host.refresh_from_db()
    assert "Tap one of these pictures." in response.text
    assert host.picture == ""
