"""Redraws the README's and Help's pictures from the running product: `make screenshots`."""

from datetime import time

from clubs.models import Night
from clubs.services.nights import attendance
from games.services import tables
from games.storage import store
from tests.browser.chromium import HOME_NETWORK_HOST
from tests.browser.driver import TablePage
from tests.browser.positions import arrange, side
from tests.support.clubs import club_of, scored
from tests.support.environment import ROOT
from tests.support.nights import night_of
from tests.support.pads import pad_of, write
from tests.support.tables import (
    in_play,
    play_game,
    play_move,
    play_round,
    register,
    state_of,
    waiting_room,
)

PICTURES = ROOT / "docs" / "pictures"
HELP = ROOT / "docs" / "players" / "pictures"
NAMES = ("South", "West", "North", "East")
ON_A_PHONE = {"size": (390, 700), "device_scale_factor": 2}


def save(player, name):
    player.settle()
    player.page.screenshot(path=PICTURES / f"{name}.jpg", quality=82)


def save_for_help(page_or_part, name):
    page_or_part.screenshot(path=HELP / f"{name}.jpg", quality=70, scale="css")


def everyone_at(site, visit, table, people, **screen):
    """The first person's page, with the others at the table too."""
    for other in people[1:]:
        TablePage(visit(site, table.get_absolute_url(), other))
    return TablePage(visit(site, table.get_absolute_url(), people[0], **screen))


def draw_hand_and_foot(site, visit):
    people = [register(name) for name in NAMES]
    table = in_play(*people, game="hand-and-foot", options={"teams": 2}, name="Sunday cards")
    play_move(table)
    theirs = side(
        "4H 4S 4D 4C 2S",
        "6H 6S 6D 6C 6H",
        "QH QS QD",
        "AH AS AD AC AH AS AD",
        "8H 8S 8D 8C 8H 2C XX",
    )
    _, west, north, east = state_of(table).feet
    arrange(
        table,
        "3S 5H 5D 5C 7C 9S 9H TD QH KH KS 2C XX",
        books=["9C 9D 9H 9S", "KH KD KC 2D", "JH JS JD JC JH JS JD", "TH TS TD TC TH TS 2H"],
        sides=(side(), theirs),
        feet=(west, east, (), north),
        pile="4H 6C 3C 8D",
        fresh=("7C", "XX"),
    )
    player = everyone_at(site, visit, table, people, device_scale_factor=1.5)
    player.choose("9S", "9H")
    save(player, "hand-and-foot")
    save_for_help(player.page, "table")

    player.press(".bar .tool[data-panel=more]")
    player.page.wait_for_selector("#page-more [data-url] > *")
    save_for_help(player.page, "more")


def draw_castelino(site, visit):
    people = [register(name) for name in NAMES]
    table = in_play(*people)
    for _ in range(4):
        play_move(table)
    player = everyone_at(site, visit, table, people, **ON_A_PHONE)
    player.choose(store.load(table.pk).view(0).hand[-1])
    save(player, "castelino")
    save_for_help(player.page, "castelino")

    play_round(table)
    player.page.reload()
    save(player, "showdown")


def draw_the_site(site, visit):
    people = south, west, north, east = [register(name) for name in NAMES]
    club = club_of(south, west, north, east)
    for place, winner in enumerate((south, north, south)):
        others = [it for it in people if it != winner]
        scored(club, ([winner, others[place]], 6450), (others[:place] + others[place + 1 :], 5120))
    night = night_of(club, hours=72)
    Night.objects.update(time=time(19))
    for person in (west, north):
        attendance.reply(night_id=night.pk, user=person, coming=True)
    pad = pad_of(south, NAMES[:3])
    write(south, pad, 0, 1250, 840, 1115)
    write(south, pad, 1, 960, 1730, 1405)
    room = waiting_room(south, west, game="hand-and-foot", size=4)

    page = visit(site, "/", south, host=HOME_NETWORK_HOST, size=(1000, 900))
    for name, path in {
        "new-table": "/tables/new/",
        "waiting-room": room.get_absolute_url(),
        "club": club.get_absolute_url(),
        "game-night": night.get_absolute_url(),
        "score-pad": pad.get_absolute_url(),
    }.items():
        page.goto(path)
        save_for_help(page, name)

    tables.cancel(table_id=room.pk, user=south)
    play_game(in_play(south, west, north, options={"rounds": 1}))
    in_play(south, west, north, game="hand-and-foot", name="Sunday cards")
    page.goto("/")
    save_for_help(page, "home")

    game = page.locator(".game").first
    game.get_by_text("Change", exact=True).click()
    game.get_by_label("Words").wait_for()
    save_for_help(page.locator("#start .felt"), "play-now")
