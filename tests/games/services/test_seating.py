import pytest

from accounts.services import blocks
from core.errors import NoSuchTable, Refused
from games.models import Status, Tenure
from games.selectors import codes
from games.selectors.access import is_welcome
from games.services import guests, moderator_actions, rematches, seating, tables
from games.services.locked import table_calls
from games.storage import store
from notifications.models import Call
from tests.support.tables import in_play, play_game, waiting_room

pytestmark = pytest.mark.django_db(transaction=True)


def names(table):
    return [player.name for player in store.load(table.pk).players]


def seat_ids(table):
    return list(table.seats.values_list("pk", flat=True))


def test_a_new_table_is_private_and_stores_every_option_resolved(host):
    table = tables.open_table(host=host, game="castelino", size=2, options={"rounds": 3})

    assert not table.listed
    assert (table.options["rounds"], table.options["penalty"]) == (3, 50)
    assert names(table) == ["Host"]


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"game": "snap", "size": 2}, "no such game"),
        ({"game": "hand-and-foot", "size": 2}, "3|three"),
        ({"game": "castelino", "size": 2, "options": {"rounds": 21}}, "20"),
        ({"game": "castelino", "size": 2, "pace": 29}, "30 seconds"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_with_the_reason(host, asked, why):
    with pytest.raises(Refused, match=why):
        tables.open_table(host=host, **asked)


def test_joining_twice_takes_one_seat_and_a_full_table_takes_nobody(host, guest, outsider):
    table = waiting_room(host, guest)

    seating.join(table_id=table.pk, user=guest)

    assert names(table) == ["Host", "Guest"]
    with pytest.raises(Refused, match="Every seat"):
        seating.join(table_id=table.pk, user=outsider)


def test_a_person_has_a_limit_of_unfinished_tables(host, settings):
    settings.TABLES_A_USER = 1
    table = waiting_room(host, size=2)

    with pytest.raises(Refused, match="unfinished tables"):
        tables.play_now(user=host, game="castelino")
    tables.cancel(table_id=table.pk, user=host)
    assert tables.play_now(user=host, game="castelino").status == Status.PLAYING


def test_only_the_host_arranges_the_room(host, guest, outsider):
    table = waiting_room(host, guest, size=3)

    for service, asked in [
        (seating.add_bot, {"level": "easy"}),
        (seating.remove, {"seat_id": seat_ids(table)[0]}),
        (seating.reorder, {"seat_ids": seat_ids(table)[::-1]}),
        (tables.change_rules, {"size": 4, "options": {}}),
        (tables.configure, {"listed": True, "hints": True, "spectators": True, "pace": None}),
        (tables.start, {}),
        (tables.cancel, {}),
    ]:
        with pytest.raises(Refused, match="Only the host"):
            service(table_id=table.pk, user=guest, **asked)
        with pytest.raises(NoSuchTable):
            service(table_id=table.pk, user=outsider, **asked)


def test_removing_a_player_twice_removes_one_and_closes_the_gap(host, guest, third):
    table = waiting_room(host, guest, third)
    seat_id = seat_ids(table)[1]

    seating.remove(table_id=table.pk, user=host, seat_id=seat_id)
    seating.remove(table_id=table.pk, user=host, seat_id=seat_id)

    assert [(seat.position, seat.name) for seat in table.seats.all()] == [(0, "Host"), (1, "Third")]


def test_seats_are_reordered_unless_someone_has_come_or_gone(host, guest, third):
    table = waiting_room(host, guest, size=3)
    backwards = seat_ids(table)[::-1]

    seating.reorder(table_id=table.pk, user=host, seat_ids=backwards)
    seating.join(table_id=table.pk, user=third)

    with pytest.raises(Refused, match="come or gone"):
        seating.reorder(table_id=table.pk, user=host, seat_ids=backwards)
    assert names(table) == ["Guest", "Host", "Third"]


def test_the_hosts_role_passes_on_and_an_empty_room_closes(host, guest):
    table = waiting_room(host, "easy", guest)

    seating.leave(table_id=table.pk, user=host)
    assert store.load(table.pk).host_id == guest.pk
    seating.leave(table_id=table.pk, user=guest)
    assert store.load(table.pk).status == Status.CLOSED


def test_a_game_starts_once_with_as_many_as_the_rules_allow(host, guest, third):
    table = waiting_room(host, guest, game="hand-and-foot", size=5)
    with pytest.raises(Refused, match=r"3|three"):
        tables.start(table_id=table.pk, user=host)
    seating.join(table_id=table.pk, user=third)

    tables.start(table_id=table.pk, user=host)
    tables.start(table_id=table.pk, user=host)

    table.refresh_from_db()
    assert (table.size, table.rounds.count(), Tenure.objects.count()) == (3, 1, 3)


def test_a_seat_left_for_good_goes_to_a_bot_and_then_to_a_newcomer(host, guest, outsider):
    table = in_play(host, guest)
    hand = store.load(table.pk).view(1).hand

    seating.leave(table_id=table.pk, user=guest)
    assert store.load(table.pk).players[1].bot == "steady"
    assert not store.load(table.pk).admits(guest.pk)
    seating.join(table_id=table.pk, user=outsider)

    snapshot = store.load(table.pk)
    assert (snapshot.seat_of(outsider.pk), snapshot.players[1].bot) == (1, "")
    assert snapshot.view(1).hand == hand
    assert [held.user for held in table.seats.get(position=1).tenures.all()] == [guest, outsider]


def test_nobody_takes_a_second_seat_at_a_table(host, guest, third):
    table = in_play(host, guest, third)
    seating.leave(table_id=table.pk, user=guest)
    seating.leave(table_id=table.pk, user=third)

    with pytest.raises(Refused, match="different one"):
        seating.join(table_id=table.pk, user=third, position=1)
    seating.join(table_id=table.pk, user=third)
    assert store.load(table.pk).seat_of(third.pk) == 2


def test_a_bots_own_seat_cannot_be_taken_over(host, outsider):
    table = in_play(host, "easy")

    with pytest.raises(Refused, match="no seat is free"):
        seating.join(table_id=table.pk, user=outsider)


def test_a_table_that_everyone_has_left_is_closed(host, outsider):
    table = in_play(host, "easy", listed=True)

    seating.leave(table_id=table.pk, user=host)

    table.refresh_from_db()
    assert (table.status, table.listed, table.due_at) == (Status.CLOSED, False, None)
    with pytest.raises(Refused, match="game is over"):
        seating.join(table_id=table.pk, user=outsider)


def test_someone_whose_seat_a_moderator_took_for_good_stays_out(host, guest):
    table = in_play(host, guest, spectators=True)

    moderator_actions.seat_bot(table_id=table.pk, position=1, level="easy", for_good=True)

    for service in (seating.join, guests.watch):
        with pytest.raises(Refused, match="been removed"):
            service(table_id=table.pk, user=guest)
    with pytest.raises(Refused, match="been removed"):
        guests.invite(table_id=table.pk, user=host, guest=guest)


def test_a_block_keeps_two_people_apart_either_way_round(host, guest, third):
    table = waiting_room(host, guest, third, spectators=True)

    blocks.block(by=guest, blocked=third)

    assert names(table) == ["Host", "Third"]
    for service in (seating.join, guests.watch):
        with pytest.raises(Refused, match="cannot share"):
            service(table_id=table.pk, user=guest)


def test_a_code_is_found_however_it_is_typed(host):
    table = waiting_room(host, size=2)
    code = table.code

    for typed in (
        f" {code[:3].lower()} - {code[3:]}\n",
        f"Come! http://a.test/join/{table.token}/.",
    ):
        assert codes.find(typed) == table
    tables.cancel(table_id=table.pk, user=host)
    assert [codes.find(typed) for typed in (code, "", "\0")] == [None] * 3


class TestRematch:
    @pytest.fixture
    def finished(self, host, guest):
        table = in_play(host, "strong", guest, options={"rounds": 1}, pace=60)
        play_game(table)
        return table

    def test_it_has_the_same_seats_and_rules_and_room_for_a_latecomer(self, finished, guest, third):
        table = rematches.rematch(table_id=finished.pk, user=guest)
        seating.join(table_id=table.pk, user=third)

        assert names(table) == [*names(finished), "Third"]
        assert (table.options, table.pace, table.host) == (finished.options, 60, guest)
        assert store.load(finished.pk).rematch_id == table.pk

    def test_everyone_who_asks_gets_the_same_room_until_it_is_cancelled(
        self, finished, host, guest
    ):
        first = rematches.rematch(table_id=finished.pk, user=host)
        assert rematches.rematch(table_id=finished.pk, user=guest) == first

        tables.cancel(table_id=first.pk, user=host)

        assert rematches.rematch(table_id=finished.pk, user=guest) != first

    def test_it_leaves_out_someone_blocked(self, finished, host, guest):
        blocks.block(by=guest, blocked=host)

        assert "Guest" not in names(rematches.rematch(table_id=finished.pk, user=host))

    def test_only_people_played_with_can_be_invited(self, finished, host, guest, outsider):
        table = waiting_room(host, size=3)

        guests.invite(table_id=table.pk, user=host, guest=guest)

        assert is_welcome(table, guest)
        with pytest.raises(Refused, match="not played with"):
            guests.invite(table_id=table.pk, user=host, guest=outsider)
        assert not is_welcome(table, outsider)

    @pytest.mark.parametrize(("teams", "size"), [(2, 6), (4, 8)])
    def test_with_teams_its_size_can_be_played(self, host, teams, size):
        options = {"teams": teams, "melts": [0], "stack_size": 7, "red_needed": 0}
        old = in_play(host, *["steady"] * (2 * teams - 1), game="hand-and-foot", options=options)
        play_game(old)

        assert rematches.rematch(table_id=old.pk, user=host).size == size

    def test_its_invitation_is_sent_but_none_from_someone_since_blocked(
        self, finished, host, guest
    ):
        again, other = (
            rematches.rematch(table_id=finished.pk, user=host),
            waiting_room(host, size=2),
        )
        guests.invite(table_id=other.pk, user=host, guest=guest)

        def wanted():
            topics = [f"table:{table.pk}" for table in (again, other)]
            return [
                table_calls.still_wanted(Call(user=guest, kind="invitation", topic=topic))
                for topic in topics
            ]

        assert wanted() == [True, True]
        blocks.block(by=guest, blocked=host)
        assert wanted() == [False, False]
