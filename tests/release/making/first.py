"""Three weeks of a family's site, played through the first release's services."""

# ruff: noqa: E402 (Django is set up before its models are imported.)

from datetime import timedelta

import django

django.setup()

from allauth.account.models import EmailAddress
from django.conf import settings
from django.test import Client

from accounts.models import User
from accounts.services import addresses, blocks, help_requests, names, own_data, preferences
from games.models import Seat
from games.services import absence, chat, guests, saved_rules, seating, store, tables, tending
from hosting.models import Site
from moderation.services import acting, players, reporting
from moderation.services import tables as moderating
from tests.support.tables import in_play, register, seeded, waiting_room

from .. import fixture
from .shown import what_is_shown, write_down
from .steps import play, play_into_turn_of, play_until_turn_of, sign_in, wait, with_luck

CASTELINO, HAND_AND_FOOT = "castelino", "hand-and-foot"
SHORT = {CASTELINO: {"rounds": 2}, HAND_AND_FOOT: {"melts": [50]}}
TABLES = {}


def deal(name, *people, **how):
    wait(hours=20)
    TABLES[name] = in_play(*people, seed=name, **how)
    return TABLES[name]


def changed_hands(seed):
    table = in_play(leaver, host, guest, options={"rounds": 4}, seed=seed)
    TABLES["changed hands"] = table
    play(table, rounds=1, moves=3)
    first = store.load(table.pk).finished[0].scores
    seating.leave(table_id=table.pk, user=leaver)
    play(table, rounds=2, moves=4)
    seating.join(table_id=table.pk, user=newcomer)
    play(table)
    return first[0] == 0 < min(first[1:])


def winner_deleted(seed):
    table = in_play(departed, host, "easy", options=SHORT[CASTELINO], seed=seed)
    TABLES["winner deleted"] = table
    play(table)
    return [seat.user for seat in Seat.objects.filter(table=table, won=True)] == [departed]


def finished_games():
    for story in (changed_hands, winner_deleted):
        wait(days=1)
        with_luck(story)
    wait(days=1)
    own_data.delete(user=departed)

    table = deal("castelino finished", host, guest, north, options=SHORT[CASTELINO])
    play(table)
    TABLES["castelino rematch"] = tables.rematch(table_id=table.pk, user=guest)

    partners = {"teams": 2, "melts": [50, 90]}
    everyone = (host, guest, north, name_only)
    table = deal("hand-and-foot finished", *everyone, game=HAND_AND_FOOT, options=partners)
    play(table, moves=20)
    absence.hand_to_bot(table_id=table.pk, user=north)
    play(table, rounds=1, moves=10)
    absence.take_back(table_id=table.pk, user=north)
    play(table)


def stopped_games():
    decision = acting.Decision(admin, "The players asked for it.")
    for game in SHORT:
        table = deal(f"{game} closed", host, guest, "easy", game=game, options=SHORT[game])
        play(table, moves=8)
        moderating.close(table=table, decision=decision)

        table = deal(f"{game} paused", guest, north, "strong", game=game, options=SHORT[game])
        play(table, moves=11)
        absence.pause(table_id=table.pk, user=north)
    TABLES["cancelled"] = waiting_room(north, guest)
    tables.cancel(table_id=TABLES["cancelled"].pk, user=north)


def games_in_play():
    table = deal("vacated", host, leaver, north, options={"rounds": 3})
    play(table, rounds=1, moves=6)
    seating.leave(table_id=table.pk, user=leaver)
    play(table, moves=4)
    play_until_turn_of(table, host)

    table = deal("stand-in", host, guest, north, options={"rounds": 3})
    play(table, moves=6)
    absence.hand_to_bot(table_id=table.pk, user=guest)
    play(table, rounds=1, moves=6)

    table = deal("castelino mid-turn", host, name_only, "steady", options=SHORT[CASTELINO])
    play(table, rounds=1, moves=6)
    play_until_turn_of(table, name_only)  # Its turn is a single move.

    table = deal(
        "hand-and-foot mid-turn",
        *(host, guest, north, "steady"),
        game=HAND_AND_FOOT,
        options={"teams": 2, "melts": [50, 90]},
        spectators=True,
        pace=3 * 24 * 3600,
    )
    guests.watch(table_id=table.pk, user=watcher)
    play(table, rounds=1, moves=40)
    play_into_turn_of(table, guest)
    talk_at(table)


def talk_at(table):
    said = [(host, "Shall we finish tomorrow?"), (guest, "Да! <b>After</b> tea & cake 🍰")]
    for user, text in [*said, (north, "You two always get the jokers.")]:
        wait(seconds=30)
        message = chat.say(table_id=table.pk, user=user, text=text)
    complaint = "This was not meant kindly."
    reporting.file(
        reporter=guest, player=north, table_id=table.pk, message=message, complaint=complaint
    )
    players.warn(player=north, decision=acting.Decision(admin, "Be kind at the table."))


def waiting_rooms():
    table = TABLES["castelino waiting"] = waiting_room(
        host, name_only, size=4, options=SHORT[CASTELINO]
    )
    guests.invite(table_id=table.pk, user=host, guest=guest)
    TABLES["hand-and-foot waiting"] = waiting_room(
        guest, north, "easy", game=HAND_AND_FOOT, options=SHORT[HAND_AND_FOOT], size=4, listed=True
    )


def odds_and_ends():
    saved_rules.save(user=host, game=HAND_AND_FOOT, name="Sunday rules", options={"teams": 2})
    saved_rules.save(user=host, game=CASTELINO, name="Quick one", options={"rounds": 1})
    preferences.choose(user=guest, choices={"theme": "dark", "large_cards": True})
    blocks.block(by=watcher, blocked=outsider)
    chat.mute(by=name_only, muted=north)
    help_requests.ask(user=outsider, message="Ring me at home.")
    Client().post("/accounts/password/reset/", {"email": guest.email})


settings.CLOCK.move_to(fixture.DATE - timedelta(days=21))
Site.objects.create(name="Our table", is_set_up=True)
admin = User.objects.create_superuser("Admin", password=fixture.PASSWORD)
host, guest, north, leaver, newcomer, departed, watcher, outsider = map(
    register, ["Host", "Guest", "North", "Leaver", "Newcomer", "Departed", "Watcher", "Outsider"]
)
name_only = names.register(name="Бабушка")
addresses.change(user=guest, email="guest@example.com")
EmailAddress.objects.update(verified=True)

with seeded("later rounds"):
    finished_games()
    stopped_games()
    settings.CLOCK.move_to(fixture.DATE - timedelta(days=4))
    games_in_play()
settings.CLOCK.move_to(fixture.DATE - timedelta(minutes=10))
waiting_rooms()
tending.run_due()  # Calls those whose turn it is.
odds_and_ends()
cookies = {user: sign_in(user) for user in User.objects.order_by("pk")}

settings.CLOCK.move_to(fixture.DATE)
write_down(fixture.FIRST, what_is_shown(cookies, TABLES, outsider))
