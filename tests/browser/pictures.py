"""Redraws the README's pictures from the running product: `make screenshots`."""

from games.storage import store
from tests.browser.driver import TablePage
from tests.browser.positions import arrange, side
from tests.support.environment import ROOT
from tests.support.tables import in_play, play_move, play_round, register, state_of

PICTURES = ROOT / "docs" / "pictures"
NAMES = ("South", "West", "North", "East")
ON_A_PHONE = {"size": (390, 700), "device_scale_factor": 2}


def save(player, name):
    player.settle()
    player.page.screenshot(path=PICTURES / f"{name}.jpg", quality=82)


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


def draw_castelino(site, visit):
    people = [register(name) for name in NAMES]
    table = in_play(*people)
    for _ in range(4):
        play_move(table)
    player = everyone_at(site, visit, table, people, **ON_A_PHONE)
    player.choose(store.load(table.pk).view(0).hand[-1])
    save(player, "castelino")

    play_round(table)
    player.page.reload()
    save(player, "showdown")
