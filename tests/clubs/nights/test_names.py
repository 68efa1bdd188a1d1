"""A night's tables call people what its lobby does."""

import pytest

from accounts.services import own_data
from clubs.services import admission, members
from games.services import chat, last_round
from games.storage import store
from tests.games.views.pages import client_of, read, url
from tests.support.clubs import place_of
from tests.support.nights import deal, lobby_of, organiser_of
from tests.support.tables import play_game, play_move

pytestmark = pytest.mark.django_db(transaction=True)  # A table is read again after the commit.


def call(club, user, name):
    place = place_of(club, user)
    members.rename(club_id=club.pk, user=organiser_of(club), member_id=place.pk, name=name)


def name_at(table, user):
    return store.load(table.pk).player_of(user.pk).name


@pytest.fixture
def dealt(host):
    night, (edna, other) = lobby_of(host, 2, game="castelino")
    night.club.rules = {"castelino": {"options": {"rounds": 2}}}
    night.club.save()
    call(night.club, edna, "Edna Pike")
    return night.club, deal(night)[0].table, edna, other


def test_the_table_its_chat_its_questions_and_its_scores_have_the_roster_name(dealt):
    _, table, edna, other = dealt
    assert name_at(table, edna) == "Edna Pike"
    chat.say(table_id=table.pk, user=edna, text="Hello!")
    last_round.agree(table_id=table.pk, user=edna, number=0)
    said = client_of(other).get(url("table-chat-news", table)).json()["said"]
    pages = [read(other, name, table) for name in ("table", "table-chat", "table-questions")]
    last_round.agree(table_id=table.pk, user=other, number=0)
    play_game(table)
    pages += [read(other, name, table) for name in ("table", "table-scores")]

    assert [it["name"] for it in said] == ["Edna Pike"]
    assert [("Edna Pike" in it, edna.name in it) for it in pages] == [(True, False)] * 5


def test_a_table_in_play_follows_the_roster(dealt, host):
    club, table, edna, other = dealt

    call(club, edna, "Edna P.")
    assert name_at(table, edna) == "Edna P."

    place = club.members.create(name="Walt Orr")
    admission.claim(club_id=club.pk, user=other, token=place.token)
    assert name_at(table, other) == "Walt Orr"

    members.undo_claim(club_id=club.pk, user=host, member_id=place.pk)
    assert store.load(table.pk).name_of(other) == other.name


def test_nobody_shares_a_name_with_a_bot(dealt):
    club, table, edna, _ = dealt
    bot = next(it for it in store.load(table.pk).players if it.bot)

    call(club, edna, bot.name)

    assert name_at(table, edna) == edna.name


def test_a_deleted_account_takes_its_roster_name_with_it(dealt):
    _, table, edna, other = dealt
    for _ in range(4):
        play_move(table)

    own_data.delete(user=edna)

    page = read(other, "table", table)
    assert ("A former player" in page, "Edna" in page) == (True, False)
