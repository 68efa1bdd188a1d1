from playwright.sync_api import expect

from games.services import seating
from tests.support.tables import in_play, waiting_room


def test_home_follows_the_open_tables_and_waits_out_a_busy_server(
    site, visit, host, guest, outsider
):
    older, newer = (waiting_room(it, size=3, listed=True) for it in (host, guest))
    page = visit(site, "/", outsider)
    page.wait_for_selector("#open-tables[hx-morph-skip]", state="attached")
    page.locator(f"#open-{older.pk} a").focus()

    seating.add_bot(table_id=newer.pk, user=guest, level="easy")

    expect(page.locator(f"#open-{newer.pk}")).to_contain_text("1 seat free")
    expect(page.locator(f"#open-{older.pk}")).to_contain_text("2 seats free")
    expect(page.locator(f"#open-{older.pk} a")).to_be_focused()

    busy = {"status": 503, "headers": {"Retry-After": "0.2"}}
    page.route(f"{site.url}/", lambda route: route.fulfill(**busy))
    in_play(outsider, host)
    expect(page.locator("#busy")).to_be_visible()
    page.unroute(f"{site.url}/")

    expect(page.locator("#your-turn")).to_be_visible()
    expect(page.locator("#busy")).to_have_count(0)
    expect(page.locator("#open-tables li")).to_have_count(2)
