from playwright.sync_api import expect

from games.storage import store
from tests.support.tables import in_play, play_turn


def test_a_round_dealt_again_reaches_every_open_page(sit, host, guest):
    table = in_play(host, guest, "easy", game="hand-and-foot")
    play_turn(table)
    with store.changing(table.pk) as row:
        row.rounds.update(may_be_known=True)
    asker, other = sit(table, host).page, sit(table, guest).page
    expect(other.locator("#deal-again-question")).to_be_visible()

    asker.locator(".bar [data-panel=more]").click()
    asker.locator("#dealing-again summary").click()
    asker.locator("#dealing-again button").click()

    for page in (asker, other):
        expect(page.locator("#table")).to_have_attribute("data-version", "0")
        expect(page.locator("#deal-again-question")).to_have_count(0)
        expect(page.locator("#log li")).to_have_count(0)
