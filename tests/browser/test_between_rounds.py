"""While a result is read, or a turn runs out, the page says what is true."""

from datetime import timedelta

from django.urls import reverse
from playwright.sync_api import expect

from games.storage import store
from tests.browser.chromium import EVERY_SCREEN, PHONE_IN_SAFARI
from tests.browser.layout_checks import faults, faults_on_every_screen
from tests.browser.positions import arrange
from tests.support.tables import in_play, play_game, play_move, wind_on


def out_of_view(page, *selectors):
    def measure(page):
        return faults(page, ["outOfView", selectors])

    return faults_on_every_screen(page, EVERY_SCREEN, measure)


def test_a_result_keeps_its_heading_and_shows_the_turn_and_the_next_round_opens_clean(
    sit, host, guest
):
    table = in_play(host, guest, pace=600)
    play_move(table)
    play_move(table)
    arrange(table, "AH AS 2D", owed=(None, None))
    declarer, other = sit(table, host), sit(table, guest)

    declarer.tap("declare")
    declarer.agree()

    for player in (declarer, other):
        expect(player.page.locator("#result-title")).to_contain_text("Round 1")
        expect(player.page.locator("#heading")).to_contain_text("Round 1")
    on_turn = (declarer, other)[store.load(table.pk).turn].page
    expect(on_turn.locator("#prompt")).to_contain_text("Your turn.")
    expect(on_turn.locator("#clock")).to_contain_text("left")
    assert out_of_view(on_turn, "#prompt b", "#clock", "#dismiss") == []

    for player in (declarer, other):
        player.dismiss_results()
        for look in (player.settle, player.page.reload):
            look()
            expect(player.page.locator("#heading")).to_contain_text("Round 2")
            expect(player.page.locator("#latest")).to_have_text("The cards are dealt.")
            expect(player.page.locator("#since")).to_be_hidden()
            expect(player.page.locator("#hand .fresh")).to_have_count(0)


def test_a_first_time_out_shows_on_a_phone_and_is_never_called_your_turn(sit, host, guest, third):
    table = in_play(host, guest, third, game="hand-and-foot", pace=600)
    page = sit(table, host, size=PHONE_IN_SAFARI).page
    page.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector("#table").dataset.version === "0") return;
            const said = `${document.title} ${document.querySelector("#prompt").textContent}`;
            window.said = `${window.said ?? ""} ${said}`;
        }).observe(document.querySelector("#page"), {subtree: true, childList: true})"""
    )

    wind_on(table, timedelta(seconds=601))

    expect(page.locator("#prompt")).to_contain_text("Waiting for Guest")
    expect(page.locator("#banner")).to_contain_text("Your time ran out")
    assert "a bot is playing this turn" in page.evaluate("said")
    assert "Your turn" not in page.evaluate("said")
    assert out_of_view(page, "#banner", "#hand .card") == []


def test_someone_still_on_the_last_result_is_told_of_the_rematch(sit, host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    quick, slow = sit(table, host), sit(table, guest).page
    quick.dismiss_results()

    quick.page.get_by_role("button", name="Play again").click()

    expect(slow.locator("#result")).to_contain_text("There is a rematch.")
    assert out_of_view(slow, "#result [form=rematch-form]", "#dismiss") == []
    slow.locator("#result").get_by_role("button", name="Join the rematch").click()
    slow.wait_for_url(f"**/tables/{store.load(table.pk).rematch_id}/")


def test_with_no_connection_the_reviews_slider_stays_with_the_cards(site, visit, host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    page = visit(site, reverse("round-review", args=[table.pk, 0]) + "?move=1", host)
    slider = page.get_by_role("slider", name="Move")

    page.context.set_offline(True)
    slider.press("ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("could not be fetched")
    expect(slider).to_have_value("1")
    expect(page.locator("#told")).to_contain_text("Move 1 of")

    page.context.set_offline(False)
    slider.press("ArrowRight")
    expect(page.locator("#told")).to_contain_text("Move 2 of")
    expect(page.locator("#no-step")).to_be_hidden()
