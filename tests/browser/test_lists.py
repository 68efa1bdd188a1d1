"""An organiser brings her spreadsheets."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, assert_accessible, assert_no_sideways_scroll
from tests.clubs.lists.browsing import SAMPLES, workbook
from tests.support.clubs import club_of


def test_a_workbook_of_names_and_a_file_of_scores_become_standings(site, visit, host):
    club = club_of(host)
    people = [["Name", "Partner"], ["Joe Nash", "Kay Nash"], ["Pat Gren", "Mo Green"]]
    page = visit(site, f"/clubs/{club.pk}/members/add/", host, size=PHONE)
    file = {"name": "club.xlsx", "mimeType": "application/zip", "buffer": workbook(People=people)}
    page.get_by_label("Or choose a file").set_input_files(file | {"buffer": bytes(3 * 2**20)})
    page.get_by_role("button", name="Read the list").click()
    assert "2 MB" in page.get_by_label("Or choose a file").evaluate("it => it.validationMessage")
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Read the list").click()
    page.get_by_label("Row 3, column 1").fill("Pat Green")
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Add them").click()

    page.get_by_role("link", name="Standings", exact=True).click()
    page.get_by_role("link", name="Import past scores").click()
    page.get_by_label("Or choose a file").set_input_files(SAMPLES / "history-a-row-a-game.csv")
    page.get_by_role("button", name="Read the list").click()
    expect(page.get_by_label("Who is")).to_have_count(1)
    page.get_by_role("button", name="Show the standings").click()
    expect(page.locator("#preview tbody tr")).to_have_count(5)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("button", name="Import these scores").click()

    expect(page.locator("#standings tbody a").first).to_have_text("Pat Green")
