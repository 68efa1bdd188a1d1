from urllib.parse import quote

import pytest

from games.models import Invitation, Table
from games.selectors import presence, waits
from games.services import moderator_actions, seating
from games.storage import store
from tests.games.views.pages import client_of, read, tap, url, words
from tests.support.markup import parsed
from tests.support.tables import in_play, waiting_room, wind_on


@pytest.fixture
def table(host, guest, third):
    table = in_play(host, guest, third, options={"penalty": 25})
    wind_on(table, waits.SHORTEST_WAIT)
    return table


def test_the_panel_shows_the_players_with_their_profiles_and_the_house_rules(table, host, guest):
    page = client_of(guest).get(url("table-manage", table))

    assert parsed(page.text).find(href=url("profile", host))
    assert "Being caught costs 25 points" in words(page)
    assert "The host's settings" not in words(page)
    assert table.token not in page.text


def test_a_waiting_room_has_no_panel_and_no_score_sheet(host):
    table = waiting_room(host, size=2)

    for name in ("table-manage", "table-scores"):
        assert client_of(host).get(url(name, table)).url == table.get_absolute_url()
    assert tap(host, "table-act", table, "pause")["HX-Redirect"] == table.get_absolute_url()


def test_any_player_pauses_and_resumes_and_twice_is_once(table, guest, third):
    for _ in range(2):
        assert "paused by a player" in words(tap(guest, "table-act", table, "pause"))
    for _ in range(2):
        assert "Pause the table" in words(tap(third, "table-act", table, "resume"))


def test_a_moderators_pause_is_not_the_players_to_end(table, host):
    moderator_actions.pause(table_id=table.pk)

    assert "Resume" not in read(host, "table-manage", table)
    assert "only a moderator can resume" in words(tap(host, "table-act", table, "resume"))


def test_a_seat_is_handed_to_a_bot_and_taken_back_by_a_plain_form(table, guest):
    assert "Take my seat back" in words(tap(guest, "table-act", table, "hand-to-bot"))

    for _ in range(2):
        response = client_of(guest).post(url("table-act", table, "take-back"))
        assert response.url == table.get_absolute_url()

    assert not store.load(table.pk).players[1].bot


def test_the_player_on_turn_is_nudged_once_an_hour_or_by_a_text_with_no_secret_in_it(
    table, host, guest
):
    presence.take_slot(host.pk)
    assert "on its way" in words(tap(guest, "table-act", table, "nudge"))
    again = tap(guest, "table-act", table, "nudge")

    assert "Host has had a nudge in the last hour" in words(again)
    assert quote(f"http://testserver/tables/{table.pk}/", safe="") in again.text
    assert "Waiting for" not in read(host, "table-manage", table)


def test_the_panel_says_who_has_agreed_to_a_stand_in_until_the_last_seats_it(table, guest, third):
    for _ in range(2):
        page = words(tap(guest, "table-act", table, "agree"))
        assert "Agreed: Guest. Still to agree: Third." in page
        assert "Agree to a stand-in" not in page

    assert "A bot is standing in" in words(tap(third, "table-act", table, "agree"))


def test_no_stand_in_is_offered_for_someone_at_the_table_or_on_a_clock(table, host, guest):
    assert "Agree to a stand-in" in read(guest, "table-manage", table)
    presence.renew([(table.pk, host.pk)])

    for at in (table, in_play(host, guest, pace=60)):
        assert "Agree to a stand-in" not in read(guest, "table-manage", at)


def test_leaving_for_good_goes_home_and_the_table_is_then_closed_to_you(table, guest):
    assert tap(guest, "table-act", table, "leave")["HX-Redirect"] == "/"
    assert tap(guest, "table-act", table, "leave").status_code == 404


def test_someone_is_invited_to_a_seat_that_was_left(table, host, guest, outsider):
    in_play(host, outsider)
    seating.leave(table_id=table.pk, user=guest)

    page = tap(host, "table-act", table, "invite", guest=outsider.pk)

    assert table.token in page.text
    assert Invitation.objects.get().user == outsider


def test_the_host_alone_changes_the_settings_in_play(table, host, guest):
    chosen = {"listed": "True", "pace": 60, "spectators": "on"}

    assert "Only the host" in words(tap(guest, "table-act", table, "settings", **chosen))
    assert "30 seconds to 7 days" in words(tap(host, "table-act", table, "settings", pace=1))
    assert Table.objects.get().revision == table.revision
    page = words(tap(host, "table-act", table, "settings", **chosen))

    assert "1 minute a turn Listed No hints Spectators welcome" in page


def test_early_in_a_turn_the_panel_says_when_a_stand_in_can_be_agreed(host, guest):
    page = read(guest, "table-manage", in_play(host, guest))

    assert "waited two minutes" in page
    assert "Agree to a stand-in" not in page
