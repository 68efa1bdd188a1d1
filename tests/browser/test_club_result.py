from playwright.sync_api import expect

from tests.browser.driver import TablePage
from tests.support.clubs import club_of, club_table
from tests.support.tables import play_game


def test_the_final_standings_say_that_a_clubs_game_did_not_count(site, visit, host):
    club = club_of(host)
    club.rules = {"castelino": {"options": {"rounds": 1}}}
    club.save()
    table = club_table(club, host, "easy")
    play_game(table)
    player = TablePage(visit(site, table.get_absolute_url(), host))

    player.press("#dismiss")

    expect(player.page.locator("#result [data-not-counted]")).to_be_visible()
    player.page.reload()
    expect(player.page.locator("#result [data-not-counted]")).to_be_visible()
