"""The curtain between two players on one device."""

import pytest

from games.services import absence, guests, last_round, move_gate
from games.storage import store
from tests.accounts.helpers import device_of, who
from tests.games.hand_and_foot.rules.test_partner_question import ready
from tests.games.views.pages import HTMX, url, words
from tests.support.devices import shared_by, switched_to
from tests.support.markup import parsed
from tests.support.tables import in_play, play_move, play_round, play_turn, set_state, waiting_room


@pytest.fixture
def table(host, guest, third):
    return in_play(host, guest, third, game="hand-and-foot", spectators=True)


@pytest.fixture
def tablet(host, guest):
    return switched_to(host, beside=guest)


def is_down(tablet, table, query=""):
    """By the page's own asking, and by a reload, which must agree."""
    due = tablet.get(url("table-curtain-due", table) + query).json()["due"]
    assert tablet.get(url("table", table) + query).status_code == (302 if due else 200)
    return due


def take_over(tablet, table, person):
    curtain = tablet.get(url("table-curtain", table))
    fields = {"person": person.pk, "next": curtain.context["next"]}
    return "?" + tablet.post(url("account_switch"), fields).url.partition("?")[2]


def test_it_comes_down_when_the_turn_is_the_other_persons(table, tablet, host, guest):
    assert not is_down(tablet, table, take_over(tablet, table, host))
    play_turn(table)

    curtain = words(tablet.get(url("table", table), follow=True))
    assert "Pass the tablet to Guest" in curtain
    assert "a courtesy, not a lock" in curtain
    query = take_over(tablet, table, guest)
    assert (who(tablet), is_down(tablet, table, query)) == ("Guest", False)

    play_turn(table)
    assert not is_down(tablet, table, query)
    assert "Third is playing" in words(tablet.get(url("table-curtain", table), headers=HTMX))
    play_turn(table)
    assert is_down(tablet, table, query)


def test_a_player_can_stay_at_their_own_cards_for_that_turn_only(table, tablet, host):
    play_turn(table)

    query = take_over(tablet, table, host)
    play_move(table)

    assert (who(tablet), is_down(tablet, table, query)) == ("Host", False)
    for _ in range(3):
        play_turn(table)
    assert is_down(tablet, table, query)


def test_it_stays_up_for_a_bot_that_stands_in_and_for_a_pause(table, tablet, host, guest):
    query = take_over(tablet, table, host)
    play_turn(table)

    absence.hand_to_bot(table_id=table.pk, user=guest)
    assert not is_down(tablet, table, query)
    absence.take_back(table_id=table.pk, user=guest)
    absence.pause(table_id=table.pk, user=host)
    assert not is_down(tablet, table, query)


def test_it_waits_until_the_rounds_result_has_been_read(host, guest, tablet):
    table = in_play(host, guest)
    play_round(table)
    assert store.load(table.pk).turn == 1

    assert not is_down(tablet, table)
    move_gate.dismiss_result(table_id=table.pk, user_id=host.pk, number=0)
    assert is_down(tablet, table)


@pytest.mark.parametrize("holder", range(3))
def test_each_rounds_hand_starts_behind_it_whoever_plays_first(host, guest, third, holder):
    people = [host, guest, third]
    table, user = in_play(*people), people[holder]
    tablet = switched_to(user, beside=people[holder - 1])

    assert is_down(tablet, table)
    query = take_over(tablet, table, user)
    assert not is_down(tablet, table, query)
    play_round(table)
    move_gate.dismiss_result(table_id=table.pk, user_id=user.pk, number=0)

    assert is_down(tablet, table, query)
    assert not is_down(tablet, table, take_over(tablet, table, user))


def test_there_is_none_once_the_game_is_over(host, guest, tablet):
    table = in_play(host, guest, options={"rounds": 1})
    play_round(table)
    move_gate.dismiss_result(table_id=table.pk, user_id=host.pk, number=0)

    assert not is_down(tablet, table)


def test_there_is_none_on_a_device_that_holds_one_seat(table, host, guest, outsider):
    play_turn(table)
    shared_by(host, guest)

    for device in (device_of(host), shared_by(outsider, host)):
        assert not is_down(device, table)
        assert device.get(url("table-curtain", table)).url == url("table", table)


def test_a_spectator_beside_two_players_just_watches(table, host, guest, outsider):
    guests.watch(table_id=table.pk, user=outsider)
    tablet = shared_by(host, guest, outsider)

    assert tablet.get(url("table", table)).status_code == 200
    assert tablet.get(url("table-curtain", table)).status_code == 404


@pytest.fixture
def asking(host, guest, third):
    """Host has asked Third, who sits opposite."""
    options = {"teams": 2, "ask_partner": True}
    table = in_play(host, guest, third, "easy", game="hand-and-foot", options=options)
    set_state(table, ready())
    play_move(table, {"type": "ask"})
    return table


def test_the_home_page_says_who_must_answer_until_they_have(asking, client, guest, third):
    def home(user):
        client.force_login(user)
        return words(client.get("/"))

    assert "Third to answer" in home(guest)
    assert "Your partner has a question" in home(third)
    play_move(asking, {"type": "answer", "yes": False})
    assert "Host to play" in home(guest)


def test_it_passes_to_a_partner_who_is_asked_and_back_with_the_answer(asking, host, third):
    tablet = switched_to(host, beside=third)

    curtain = words(tablet.get(url("table", asking), follow=True))
    assert "Pass the tablet to Third Host needs an answer." in curtain
    query = take_over(tablet, asking, third)
    assert (who(tablet), is_down(tablet, asking, query)) == ("Third", False)

    play_move(asking, {"type": "answer", "yes": False})
    curtain = words(tablet.get(url("table", asking) + query, follow=True))
    assert "Pass the tablet to Host" in curtain
    assert "needs an answer" not in curtain


def test_it_stays_up_while_a_partner_elsewhere_answers(asking, tablet, host):
    query = take_over(tablet, asking, host)
    assert not is_down(tablet, asking, query)
    assert "Third is answering Host" in words(tablet.get(url("table-curtain", asking)))


def test_a_waiting_room_offers_a_switch_to_a_host_who_shares_the_device(host, guest, third):
    room, offer = url("table", waiting_room(host, guest, third)), "Switch to Host"

    assert offer in words(shared_by(host, guest).get(room))
    for device in (shared_by(guest, host), shared_by(third, guest), device_of(guest)):
        assert offer not in words(device.get(room))


def test_a_question_for_the_other_person_is_announced_until_they_answer(table, tablet, host, guest):
    def shows(name, selector, query=""):
        return parsed(tablet.get(url(name, table) + query).text).select_one(selector)

    query = take_over(tablet, table, host)
    assert not shows("table", "#pass-question", query)
    last_round.agree(table_id=table.pk, user=host, number=0)

    assert shows("table", "#pass-question a", query)["href"] == url("table-curtain", table)
    assert "Guest" in shows("table-questions", "#pass-question").text
    assert "Guest" in shows("table-curtain", "#asked").text
    query = take_over(tablet, table, guest)
    assert shows("table", "#last-round-question", query)
    assert not shows("table", "#pass-question", query)

    last_round.agree(table_id=table.pk, user=guest, number=0)
    assert not shows("table-curtain", "#asked")
