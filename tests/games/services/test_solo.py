"""Lesson and practice tables: whose they are, and that they count for nothing."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.services.own_data import delete as delete_account
from core.errors import NoSuchTable, Refused
from games import signals
from games.catalogue import GAMES
from games.models import GameResult, Move, Purpose, RoundSecret, Status, Table
from games.presenters import career, lobby, waiting_tables
from games.selectors import access, audit, codes, own_data
from games.services import (
    absence,
    assigned_tables,
    chat,
    double_taps,
    guests,
    last_round,
    rematches,
    seating,
    solo,
    tables,
)
from games.storage import store
from moderation.services import watch
from tests.support.tables import (
    in_play,
    play_game,
    play_move,
    play_round,
    register,
    state_after,
    state_of,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return register("Ann")


@pytest.fixture
def ben():
    return register("Ben")


@pytest.fixture
def source(ann, ben):
    """Two rounds are finished, and the third is under way."""
    table = in_play(ben, ann, "easy", options={"rounds": 3}, spectators=True)
    play_round(table)
    play_round(table)
    return table


def practise(user, source, number=1, moves=1):
    return solo.practice(user=user, table_id=source.pk, number=number, moves=moves)


def fixed_deal(user):
    return solo.lesson(user=user, game=GAMES["castelino"], options={}, size=2, seed="a" * 64)


def test_a_practice_is_the_round_as_it_stood_with_bots_in_the_other_seats(ann, source):
    table = practise(ann, source)

    assert state_of(table) == state_after(source.rounds.get(number=1), 1)
    snapshot = store.load(table.pk)
    assert [(it.user_id, it.bot) for it in snapshot.players] == [
        (None, "steady"),
        (ann.pk, ""),
        (None, "easy"),
    ]
    assert snapshot.totals == store.load(source.pk).finished[0].scores
    assert snapshot.unread(1) == ()
    movers = Move.objects.filter(round__table=table).values_list("user", flat=True)
    assert set(movers) == {None, ann.pk}
    assert audit.findings(table.pk) == []


def test_only_a_finished_round_of_ones_own_can_be_tried_again(ann, source):
    watcher, outsider = register("Cy"), register("Di")
    guests.watch(table_id=source.pk, user=watcher)
    length = source.rounds.get(number=1).moves.count()

    for number in (2, 3, -1):
        with pytest.raises(Refused, match="has not finished"):
            practise(ann, source, number, 0)
    for moves in (-1, length):
        with pytest.raises(Refused, match="nothing left to play"):
            practise(ann, source, 1, moves)
    with pytest.raises(Refused, match="Only someone who played"):
        practise(watcher, source)
    with pytest.raises(NoSuchTable):
        practise(outsider, source)
    assert not Table.objects.solo().exists()


def test_a_second_tap_opens_no_second_practice_until_its_player_has_moved(ann, source):
    first = practise(ann, source, moves=0)
    assert practise(ann, source, moves=0) == first

    play_move(first)

    assert practise(ann, source, moves=0) != first


def test_a_practice_ends_with_its_round_and_counts_for_nothing(ann, source):
    table, finished = practise(ann, source), []

    def heard(snapshot, **_):
        finished.append(snapshot)

    signals.game_finished.connect(heard)
    play_game(table)
    signals.game_finished.disconnect(heard)

    assert (table.status, table.rounds.count()) == (Status.FINISHED, 2)
    assert not finished
    assert not GameResult.objects.exists()
    assert [it.played for it in career.careers(ann, ann)] == [0, 0]
    assert lobby.lists(ann)["finished"] == []
    assert audit.findings(table.pk) == []
    with pytest.raises(Refused, match="for one person"):
        rematches.rematch(table_id=table.pk, user=ann)
    downloaded = {it["table"]: it for it in own_data.export(user=ann)["tables"]}[table.pk]
    assert (downloaded["purpose"], len(downloaded["record"]["rounds"])) == ("practice", 2)


def test_nobody_else_can_be_brought_in(ann, ben, client):
    table = fixed_deal(ann)
    own, other = {"table_id": table.pk, "user": ann}, {"table_id": table.pk, "user": ben}

    for attempt in (
        lambda: seating.join(**other),
        lambda: guests.watch(**other),
        lambda: assigned_tables.seat_latecomer(position=1, **other),
        lambda: guests.invite(guest=ben, **own),
        lambda: tables.configure(listed=True, hints=True, spectators=True, pace=None, **own),
        lambda: absence.hand_to_bot(**own),
        lambda: last_round.play_on(number=0, **own),
        lambda: chat.say(text="Hello", **own),
        lambda: chat.pin_call(link="https://example.com/call", **own),
    ):
        with pytest.raises(Refused, match="for one person"):
            attempt()
    for opening in ({"listed": True}, {"spectators": True}, {"code": "BCDFGH"}, {"in_club": True}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Table.objects.filter(pk=table.pk).update(**opening)
    link = reverse("join", args=[table.token])
    assert codes.find(link) is None
    assert not codes.any_link_invites([table.token])
    assert client.get(link).status_code == 404
    assert client.get(reverse("thats-me", args=[table.token, ann.pk])).url == link
    client.force_login(ben)
    for path in (link, table.get_absolute_url(), reverse("table-join", args=[table.pk])):
        assert client.get(path).status_code == 404


def test_it_calls_nobody_and_takes_up_no_room(ann, settings):
    settings.TABLES_A_USER = 1
    table = fixed_deal(ann)
    table.refresh_from_db()

    assert (table.turn, table.due_at) == (0, None)
    assert waiting_tables.notices(ann.pk, None) == []
    assert not any(lobby.lists(ann)[key] for key in ("your_turn", "other_games", "open_tables"))
    assert access.without_room([ann.pk]) == set()
    assert not Table.objects.filter(watch.live()).exists()
    assert double_taps.play_now(user=ann, game="castelino").purpose == Purpose.ORDINARY
    assert fixed_deal(ann).purpose == Purpose.LESSON

    long_ago = timezone.now() - timedelta(days=30)
    Table.objects.solo().update(moved_at=long_ago, turn_since=long_ago)
    assert not Table.objects.filter(watch.stuck()).exists()


def test_the_oldest_give_way_even_if_they_were_left(ann, source):
    made = []
    for _ in range(7):
        made.append(practise(ann, source, 0, 0).pk)
        seating.leave(table_id=made[-1], user=ann)
        lesson = fixed_deal(ann)

    assert {it.pk for it in Table.objects.solo()} == {*made[-5:], lesson.pk}


def test_they_go_with_their_players_account(ann, source):
    practise(ann, source)
    fixed_deal(ann)

    delete_account(user=ann)

    assert list(Table.objects.all()) == [source]
    assert RoundSecret.objects.count() == 3
    assert audit.findings(source.pk) == []
