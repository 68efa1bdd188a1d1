"""What the pages around a table say is so, and none of their links is a dead end."""

from datetime import timedelta

import pytest

from games.models import Removal, Table, Watcher
from games.selectors import presence, waits
from games.services import absence, guests, last_round, rematches, seating, tables
from games.storage import store
from tests.games.views.pages import client_of, read, tap, url, words
from tests.support.mail import confirm_address
from tests.support.markup import parsed
from tests.support.tables import in_play, play_game, tend, waiting_room, wind_on

PARTNERS = {"game": "hand-and-foot", "options": {"teams": 2}}


class TestANudge:
    def test_to_someone_who_cannot_be_reached_says_so_and_waits_for_them(self, host, guest):
        table = in_play(host, guest)

        page = words(tap(guest, "table-act", table, "nudge"))

        assert "Host cannot be reached" in page
        assert "Send a text message" in page
        assert "on its way" not in page
        assert "Guest is waiting for you to play" in read(host, "table", table)
        assert "Guest is waiting for you to play" in read(host, "home")
        assert "waiting for you to play" not in read(guest, "table", table)

    @pytest.mark.parametrize("by", ["mail", "an open page"])
    def test_is_on_its_way_to_someone_who_can(self, host, guest, mail_server, by):
        table = in_play(host, guest)
        if by == "mail":
            confirm_address(host, "host@example.com")
        else:
            presence.take_slot(host.pk)

        assert "on its way" in words(tap(guest, "table-act", table, "nudge"))


class TestQuestions:
    def test_the_others_are_asked_about_a_stand_in(self, host, guest, third):
        table = in_play(host, guest, third)
        wind_on(table, waits.SHORTEST_WAIT)
        absence.agree_to_stand_in(table_id=table.pk, user=guest)

        assert "Guest would like a bot to play for Host" in read(third, "table", table)
        assert read(guest, "table-questions", table) == ""
        assert words(tap(third, "table-questions", table, answer="agree")) == ""
        assert store.load(table.pk).players[0].has_stand_in

    def test_the_others_are_asked_about_the_last_round(self, host, guest):
        table = in_play(host, guest)
        assert "Still to agree: Guest" in words(
            tap(host, "table-act", table, "last-round", round=0)
        )

        assert "Host would like round 1 to be the last" in read(guest, "table", table)
        tap(guest, "table-questions", table, answer="last-round", round=0)

        assert "Round 1 of 1" in read(host, "table", table)
        assert "Round 1 of 1" in read(host, "home")

    @pytest.mark.parametrize("stand_in_first", [True, False])
    def test_a_last_round_does_not_wait_for_someone_with_a_stand_in(
        self, host, guest, third, stand_in_first
    ):
        table = in_play(host, guest, third)
        steps = [
            lambda: absence.hand_to_bot(table_id=table.pk, user=third),
            lambda: last_round.agree(table_id=table.pk, user=host, number=0),
            lambda: last_round.agree(table_id=table.pk, user=guest, number=0),
        ]

        for step in steps if stand_in_first else reversed(steps):
            assert store.load(table.pk).last_round is None
            step()

        assert store.load(table.pk).last_round == 0
        absence.take_back(table_id=table.pk, user=third)
        last_round.play_on(table_id=table.pk, user=third, number=0)
        assert store.load(table.pk).last_round is None

    def test_a_last_round_is_settled_when_the_clock_brings_the_stand_in(self, host, guest):
        table = in_play(host, guest, pace=600)
        table.seats.filter(user=host).update(timeouts=1)
        last_round.agree(table_id=table.pk, user=guest, number=0)

        wind_on(table, timedelta(hours=1))
        tend(table)

        assert (store.load(table.pk).players[0].has_stand_in, table.last_round) == (True, 0)

    def test_only_answers_are_taken_and_only_from_players(self, host, guest, outsider):
        table = in_play(host, guest, spectators=True)
        guests.watch(table_id=table.pk, user=outsider)
        last_round.agree(table_id=table.pk, user=host, number=0)

        assert tap(guest, "table-questions", table, answer="leave").status_code == 404
        assert tap(outsider, "table-questions", table, answer="play-on", round=0).status_code == 404
        assert "which round" in words(tap(guest, "table-questions", table, answer="play-on"))


def test_a_spectator_stops_watching_and_may_tap_twice(host, guest, outsider):
    table = in_play(host, guest, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    assert "Stop watching" in read(outsider, "table-manage", table)

    for _ in range(2):
        assert client_of(outsider).post(url("table-stop-watching", table)).url == url("home")

    assert not Watcher.objects.exists()


def test_the_host_sees_who_is_in_the_room(host, guest, third):
    table = waiting_room(host, guest, third)
    presence.renew([(table.pk, guest.pk)])

    page = read(host, "table", table)

    assert "Guest In the room" in page
    assert "Third is not in the room" in page


def test_the_host_hands_over_from_the_room(host, guest):
    table = waiting_room(host, guest)

    page = words(tap(host, "room-act", table, "hand-on", heir=guest.pk))

    assert "Guest will start the game" in page


def test_how_to_play_on_an_invitation_has_that_tables_rules_and_a_way_back(host, client):
    table = waiting_room(host, size=4, **PARTNERS)
    rules = f"{url('rules', table.game)}?invitation={table.token}"
    assert rules in client.get(url("join", table.token)).text

    page = client.get(rules)

    assert "your table's own rules" in words(page)
    assert "4, 6 or 8 can play" in words(page)
    assert parsed(page.text).find("a", href=url("join", table.token))
    assert "own rules" not in words(client.get(rules + "x"))


def test_someone_invited_by_name_reads_the_rules_and_never_gets_the_link(host, guest, outsider):
    in_play(host, guest)
    table = waiting_room(host, size=4, **PARTNERS)
    guests.invite(table_id=table.pk, user=host, guest=guest)

    page = client_of(guest).get(url("rules", table.game), {"table": table.pk})

    assert parsed(page.text).find("a", href=url("table-join", table))
    assert table.token not in page.text + client_of(guest).get(url("table-join", table)).text
    assert "You are not at that table" in read(outsider, "rules", table.game, table=table.pk)


@pytest.mark.parametrize(
    ("what", "said"), [(tables.start, "The game has started"), (tables.cancel, "was cancelled")]
)
def test_a_late_invitee_is_told_what_happened(host, guest, outsider, what, said):
    in_play(host, guest)
    table = waiting_room(host, "easy", size=3)
    guests.invite(table_id=table.pk, user=host, guest=guest)

    what(table_id=table.pk, user=host)

    assert said in read(guest, "table", table)
    assert client_of(outsider).get(url("table", table)).status_code == 404


def test_a_full_tables_page_learns_of_a_seat(host, guest, client):
    table = waiting_room(host, guest)
    link = url("join", table.token)
    shown = {"shown": client.get(link).context["standing"]}
    assert client.get(link, shown).status_code == 204

    seating.leave(table_id=table.pk, user=guest)

    assert client.get(link, shown).headers["HX-Refresh"] == "true"


@pytest.mark.django_db(transaction=True)
class TestARematch:
    @pytest.fixture
    def first(self, host, guest):
        table = in_play(host, guest, options={"rounds": 1})
        play_game(table)
        return table

    def play(self, table, host):
        tables.start(table_id=table.pk, user=host)
        play_game(table)

    def test_that_has_been_played_is_no_longer_offered(self, first, host, guest):
        second = rematches.rematch(table_id=first.pk, user=host)
        assert store.load(first.pk).rematch_id == second.pk

        self.play(second, host)

        assert store.load(first.pk).rematch_id is None
        going_to = client_of(guest).post(url("table-rematch", first)).url
        assert going_to == url("table", Table.objects.get(rematch_of=second))

    def test_that_goes_on_without_someone_gives_them_their_own_table(self, first, host, guest):
        second = rematches.rematch(table_id=first.pk, user=host)
        seating.leave(table_id=second.pk, user=guest)
        seating.add_bot(table_id=second.pk, user=host, level="easy")

        def ask():
            return words(client_of(guest).post(url("table-rematch", first), follow=True))

        tables.start(table_id=second.pk, user=host)
        assert "No seat is free" in ask()
        play_game(second)
        own, again = (client_of(guest).post(url("table-rematch", first)).url for _ in range(2))

        apart = Table.objects.latest("pk")
        assert own == again == url("table", apart)
        assert (apart.host, apart.options, apart.status) == (guest, first.options, "waiting")
        assert store.load(apart.pk).people == (guest.pk,)
        assert Table.objects.get(rematch_of=first) == second


class TestBlockingInARoom:
    def test_a_guest_is_warned_and_then_taken_home(self, host, guest):
        waiting_room(host, guest)
        assert "You will lose your own seat" in read(guest, "profile", host)

        page = client_of(guest).post(url("block", host), follow=True)

        assert page.redirect_chain[-1][0] == url("home")
        assert "You have left the waiting room" in words(page)

    def test_the_host_is_warned_and_then_taken_back(self, host, guest):
        table = waiting_room(host, guest)
        assert "They will lose their seat" in read(host, "profile", guest)

        assert client_of(host).post(url("block", guest)).url == url("table", table)


def test_someone_removed_is_told_so_with_the_hosts_reason(host, guest):
    table = waiting_room(host, guest)
    seat = table.seats.get(user=guest).pk
    assert "The most is 200" in words(
        tap(host, "room-act", table, "remove", seat=seat, reason="x" * 201)
    )
    assert not Removal.objects.exists()

    tap(host, "room-act", table, "remove", seat=seat, reason=" Wrong <b>table</b>\n")

    page = read(guest, "table", table)
    assert "You have been removed from this table. The host said: “Wrong <b>table</b>”" in page
