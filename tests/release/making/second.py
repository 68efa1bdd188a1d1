"""Three weeks of a club's site, played through the second release's services."""

# ruff: noqa: E402 (Django is set up before its models are imported.)

from contextlib import suppress
from datetime import timedelta

import django

django.setup()

from allauth.account.models import EmailAddress
from django.conf import settings

from accounts.models import User
from accounts.services import addresses, names, own_data
from clubs.models import ClubGame, Rating, Source
from clubs.services import members, merging, pads, results, seasons
from clubs.services.nights import attending, couples
from games.models import CoachReview
from games.services import chat, due_work, solo
from games.services.coaching import asking
from games.services.errors import Refused
from games.services.storage import store
from hosting.models import Site
from scorepad.services import pads as any_pads
from tests.support import coaching, devices, lessons, nights
from tests.support.clubs import club_of, club_table, place_of
from tests.support.pads import just, pad_of, send, standing, write
from tests.support.tables import in_play, play_move, register, seeded

from .. import fixture
from .shown import what_is_shown, write_down
from .steps import play, play_into_turn_of, sign_in, wait, with_luck

CASTELINO, HAND_AND_FOOT = "castelino", "hand-and-foot"
TABLES, PADS, NIGHTS = {}, {}, {}


def set_rules(game, **options):
    club.rules[game] = {"name": "Club rules", "options": options, "words": {}}
    club.save(update_fields=["rules"])


def hands(*counts, declarer=None):
    """A Castelino round's fields. Unless another is named, the lowest hand declared."""
    declarer = counts.index(min(counts)) if declarer is None else declarer
    fields = {f"{seat}-hand": count for seat, count in enumerate(counts)}
    return {"way": "hands", "ended_by": declarer} | fields


def enter(user, pad, number, fields):
    answer = send(user, pad, number, fields)
    assert answer["outcome"] == "saved", answer


def on_a_pad(name, game, players, *rounds, keeper=None):
    """A name that is not on the roster is a guest's."""
    wait(hours=3)
    keeper, roster = keeper or host, {it.name: it for it in club.members.current()}
    players = [roster.get(it, it) for it in players.split()]
    pad = PADS[name] = pads.open_pad(club_id=club.pk, keeper=keeper, game=game, players=players)
    for number, scores in enumerate(rounds):
        enter(keeper, pad, number, hands(*scores) if game == CASTELINO else just(*scores))
    return pad


def at_a_table(name, *players, **how):
    wait(hours=3)
    TABLES[name] = club_table(club, *players, seed=name, **how)
    return TABLES[name]


def closed_season():
    """Annie turns out to be Ann, once the standings have been kept with both."""
    play(at_a_table("last season", host, guest, departed))
    on_a_pad("last season's tie", CASTELINO, "Ann Bo Cy Di", (1, 9, 14, 20), (9, 1, 11, 18))
    on_a_pad("as Annie", CASTELINO, "Annie Host Guest", (1, 12, 8), (1, 6, 21))
    on_a_pad("last season's partners", HAND_AND_FOOT, "Host Ann Guest Bo", (2400, 1150))
    season = club.seasons.get()
    seasons.close(club_id=club.pk, user=host, season_id=season.pk, next_name="Winter")
    ann, annie = place_of(club, "Ann"), place_of(club, "Annie")
    merging.merge(club_id=club.pk, user=host, kept_id=ann.pk, dropped_id=annie.pk)
    own_data.delete(user=departed)


def caught_declarer(seed):
    """The first round's declarer is caught, and the second's is not."""
    table = TABLES["caught declarer"] = club_table(club, host, guest, north, seed=seed)
    while not store.load(table.pk).finished:
        play(table, moves=1)
        with suppress(Refused):
            play_move(table, {"type": "declare"})
    play(table)
    return [it.details["ending"] for it in store.load(table.pk).finished] == ["caught", "declared"]


def open_season():
    on_a_pad("tie", CASTELINO, "Ann Bo Cy Di", (1, 7, 15, 22), (7, 1, 12, 19))
    on_a_pad("guest partner", HAND_AND_FOOT, "Cy Ann Visitor Bo", (3100, 1900))
    on_a_pad("only guests", CASTELINO, "North Tom Dick", (1, 9, 9), (1, 8, 7), keeper=north)
    pad = on_a_pad("caught declarer", CASTELINO, "South Cy Di")
    enter(host, pad, 0, hands(5, 3, 30, declarer=0))
    enter(host, pad, 1, hands(12, 2, 9))
    pad = on_a_pad("shortened", CASTELINO, "Guest North Di", (1, 11, 16), keeper=guest)
    any_pads.stop(pad_id=pad.pk, user=guest, played=1)
    pad = on_a_pad("void", CASTELINO, "Host Bo Cy", (1, 5, 6), (1, 7, 8))
    void = ClubGame.objects.get(source=Source.PAD, source_id=pad.pk)
    results.void(club_id=club.pk, user=host, game_id=void.pk, reason="A practice game.")

    play(at_a_table("bot partner", host, guest, "steady", north, game=HAND_AND_FOOT))
    play(at_a_table("only bots", north, "easy", "easy"))
    wait(hours=3)
    with_luck(caught_declarer)


def pads_at_home():
    pad = PADS["conflict"] = pad_of(guest, ["Guest", "Zoë", "<b>Max</b>"], game=CASTELINO, rounds=3)
    enter(guest, pad, 0, hands(2, 13, 21))
    enter(guest, pad, 1, hands(17, 4, 8))
    assert send(guest, pad, 1, hands(17, 4, 28))["outcome"] == "conflict"

    # The correction reaches the target a round before the last.
    pad = PADS["corrected"] = pad_of(host, ["Ann", "Bo"], target_score=10_000, min_players=2)
    for number, scores in enumerate([(4000, 4000), (1500, 2000), (100, 4500)]):
        write(host, pad, number, *scores)
    write(host, pad, 1, 6000, 2000)


def learning():
    table = TABLES["lesson"] = lessons.begin(south, CASTELINO)
    lessons.follow(table, 3)
    played = TABLES["caught declarer"]
    TABLES["practice"] = solo.practice(user=guest, table_id=played.pk, number=1, moves=3)
    play(TABLES["practice"], moves=2)
    coaching.reviewed(host, played, 1)
    asking.ask(user=north, table_id=played.pk, number=1)


def games_in_play():
    table = at_a_table("removed member", host, removed, north)
    play(table, rounds=1, moves=2)
    members.remove(club_id=club.pk, user=host, member_id=place_of(club, removed).pk)

    how = {"game": HAND_AND_FOOT, "options": {"melts": [50]}}
    table = TABLES["hand-and-foot mid-turn"] = in_play(name_only, guest, "steady", **how)
    play(table, moves=30)
    play_into_turn_of(table, guest)
    chat.say(table_id=table.pk, user=guest, text="Да! <b>After</b> tea & cake 🍰")


def game_nights():
    ann, bo = place_of(club, "Ann"), place_of(club, "Bo")
    couples.join(club_id=club.pk, user=host, one_id=ann.pk, other_id=bo.pk)

    night = NIGHTS["online"] = nights.night_of(club, game=CASTELINO)
    nights.come(night, [host, guest, north, south, name_only])
    for seated in nights.deal(night, table_size=3):
        TABLES[f"night, {seated.name}"] = seated.table
        play(seated.table, rounds=seated.number - 1, moves=4)

    set_rules(HAND_AND_FOOT, teams=2, melts=[50, 90])
    night = NIGHTS["real cards"] = nights.night_of(club, real_cards=True)
    for member in club.members.current().exclude(user=name_only):
        attending.set_playing(night_id=night.pk, user=host, playing=True, member_id=member.pk)
    for seated in nights.deal(night, table_size=4):
        PADS[f"night, {seated.name}"] = seated.pad
        write(host, seated.pad, 0, 1200 * seated.number, 1750)
    send(seated.pad.keeper, seated.pad, 0, just(2400, 1570))

    night = NIGHTS["weekly"] = nights.night_of(club, hours=72, weekly=True, note="Bring a cake.")
    attending.reply(night_id=night.pk, user=guest, coming=True)
    attending.reply(night_id=night.pk, user=north, coming=False)


def club_pages(user):
    path = club.get_absolute_url()
    yield from (path, f"{path}members/", f"{path}nights/", f"{path}pads/", "/pad/")
    yield from (it.get_absolute_url() for it in (*club.seasons.all(), *NIGHTS.values()))
    yield from (it.get_absolute_url() for it in PADS.values() if it.keeper == user)
    if user in (host, north):
        yield f"/tables/{TABLES['caught declarer'].pk}/rounds/1/coach/"
    if user == host:
        yield from (f"{it.get_absolute_url()}games/" for it in club.seasons.all())
        yield from (it.get_absolute_url() for it in club.members.current())


def of_pad(pad):
    now = standing(pad)
    return {
        "id": pad.pk,
        "keeper": pad.keeper.name,
        "link": pad.follow_path,
        "players": [it.name for it in pad.players.all()],
        "scores": [it.scores for it in now.rounds],
        "totals": list(now.totals),
        "conflicts": list(pad.entries.filter(status="conflict").values("key", "number", "scores")),
    }


def of_club():
    return {
        "id": club.pk,
        "seasons": dict(club.seasons.values_list("name", "pk")),
        "members": dict(club.members.values_list("name", "pk")),
        "nights": {name: night.pk for name, night in NIGHTS.items()},
        "ratings": list(Rating.objects.values("member", "game", "mu", "sigma")),
    }


settings.CLOCK.move_to(fixture.DATE - timedelta(days=21))
Site.objects.create(name="Our club", is_set_up=True)
User.objects.create_superuser("Admin", password=fixture.PASSWORD)
host, guest, north, south, removed, departed, outsider = map(
    register, ["Host", "Guest", "North", "South", "Removed", "Departed", "Outsider"]
)
name_only = names.register(name="Бабушка")
addresses.change(user=guest, email="guest@example.com")
EmailAddress.objects.update(verified=True)
addresses.change(user=north, email="unconfirmed@example.com")

accounts = (guest, north, south, name_only, removed, departed)
club = club_of(host, *accounts, "Ann", "Annie", "Bo", "Cy", "Di", time_zone="America/Chicago")
set_rules(CASTELINO, rounds=2)
set_rules(HAND_AND_FOOT, teams=2, melts=[50])

with seeded("later rounds"):
    closed_season()
    wait(days=7)
    open_season()
    pads_at_home()
    settings.CLOCK.move_to(fixture.DATE - timedelta(hours=5))
    learning()
    games_in_play()
    settings.CLOCK.move_to(fixture.DATE - timedelta(minutes=20))
    game_nights()
    due_work.run_due()  # Calls those whose turn it is.
cookies = {user: sign_in(user) for user in User.objects.order_by("pk")}
tablet = devices.switched_to(name_only, beside=south)

settings.CLOCK.move_to(fixture.DATE)
shown = {
    "club": of_club(),
    "pads": {name: of_pad(pad) for name, pad in PADS.items()},
    "reviews": list(CoachReview.objects.values("user", "round__number", "findings")),
    "device": {name: it.value for name, it in tablet.cookies.items() if it.value},
}
write_down(fixture.SECOND, shown | what_is_shown(cookies, TABLES, outsider, club_pages))
