import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.services import names, own_data, sanctions
from core.errors import NoSuchTable, Refused
from core.limits import LimitReached
from games.models import Move, Status
from games.rules import records
from games.selectors import audit
from games.selectors.chat import messages_for
from games.services import account_changes, chat, seating
from games.storage import store
from hosting import streaming
from tests.support.tables import in_play, play_game, play_round, waiting_room

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_deleted_account_leaves_whole_games_with_a_bot_in_its_seat(host, guest):
    finished = in_play(host, guest, options={"rounds": 1})
    play_game(finished)
    live, waiting = in_play(host, guest), waiting_room(host, guest)
    play_round(live)
    chat.say(table_id=live.pk, user=host, text="Goodbye")
    moves = Move.objects.count()

    own_data.delete(user=host)

    assert Move.objects.count() == moves
    for table in (finished, live, waiting):
        snapshot = store.load(table.pk)
        assert "Host" not in [player.name for player in snapshot.players]
        assert snapshot.people == (guest.pk,)
    assert messages_for(live.pk, guest) == []
    play_game(live)
    assert (live.status, live.host) == (Status.FINISHED, guest)
    assert audit.findings(live.pk) == audit.findings(finished.pk) == []


def test_a_new_name_shows_at_every_table(host, guest):
    table = in_play(host, guest)

    names.rename(user=guest, name="Visitor")

    assert store.load(table.pk).players[1].name == "Visitor"


def test_a_suspended_player_keeps_nobody_waiting(host, guest):
    live, waiting = in_play(host, guest), waiting_room(host, guest)

    sanctions.suspend(user=host, until=timezone.now() + timedelta(days=1), reason="Rudeness")

    assert store.load(live.pk).players[0].has_stand_in
    assert store.load(waiting.pk).people == (guest.pk,)


def test_a_suspension_and_its_stand_in_are_stored_together_or_not_at_all(host, guest, monkeypatch):
    in_play(host, guest)
    monkeypatch.setattr(account_changes.seats, "stand_in", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        sanctions.suspend(user=host, until=timezone.now() + timedelta(days=1), reason="Rudeness")

    host.refresh_from_db()
    assert not host.is_suspended


def test_a_download_holds_no_round_dealt_after_its_player_left(host, guest):
    table = in_play(host, guest)
    seating.leave(table_id=table.pk, user=guest)
    play_game(table)

    records_of = [next(own_data.export(user)["tables"])["record"] for user in (host, guest)]

    assert [len(record["rounds"]) for record in records_of] == [5, 1]


def test_a_download_holds_ones_own_words_and_a_record_of_each_game(host, guest):
    table = in_play(host, guest)
    play_round(table)
    chat.say(table_id=table.pk, user=host, text="Mine")
    chat.say(table_id=table.pk, user=guest, text="Theirs")

    data = json.loads("".join(streaming.pieces(own_data.export(host))))

    assert [message["text"] for message in data["chat"]] == ["Mine"]
    assert len(records.replay(records.load(data["tables"][0]["record"])).scores) == 1


class TestChat:
    @pytest.fixture
    def table(self, host, guest):
        return in_play(host, guest)

    def read(self, table, user):
        return [message.text for message in messages_for(table.pk, user)]

    def test_it_is_tidied_stored_and_no_move(self, table, host, guest, outsider):
        chat.say(table_id=table.pk, user=host, text="  Well\0 \n played\ud800 ")

        assert (self.read(table, guest), self.read(table, outsider)) == (["Well played"], [])
        assert (store.load(table.pk).version, store.load(table.pk).chat) == (0, 1)
        with pytest.raises(NoSuchTable):
            chat.say(table_id=table.pk, user=outsider, text="Hello")

    @pytest.mark.parametrize(
        ("text", "why"),
        [(" ", "Type a message"), ("\0 \0", "Type a message"), ("a" * 501, "most is 500")],
    )
    def test_it_has_a_length(self, table, host, text, why):
        with pytest.raises(Refused, match=why):
            chat.say(table_id=table.pk, user=host, text=text)

    def test_it_has_a_rate(self, table, host, settings):
        settings.RATE_LIMITS = {**settings.RATE_LIMITS, "chat": (1, 60, "messages")}
        chat.say(table_id=table.pk, user=host, text="One")

        with pytest.raises(LimitReached):
            chat.say(table_id=table.pk, user=host, text="Two")

    def test_a_mute_is_for_one_reader_and_hiding_for_all(self, table, host, guest):
        message = chat.say(table_id=table.pk, user=host, text="Hurry up")

        chat.mute(by=guest, muted=host)
        assert (self.read(table, host), self.read(table, guest)) == (["Hurry up"], [])
        chat.hide(message=message)
        assert self.read(table, host) == []
