"""A headless browser has no voice and no screen, so these record what the page asks of it."""

from django.urls import reverse
from playwright.sync_api import expect

from games.services import absence
from tests.browser.chromium import HOME_NETWORK_HOST
from tests.browser.driver import TablePage, play_on
from tests.browser.test_shared_device import open_on
from tests.support.devices import shared_by
from tests.support.tables import in_play, play_turn

RECORDERS = """
    window.said = [];
    speechSynthesis.speak = (sentence) => {
        if (sentence.text) said.push(sentence.text);
        queueMicrotask(() => sentence.onend?.());
    };
    const later = setTimeout;
    window.setTimeout = (work, wait) => {
        if (wait === 10 * 60 * 1000) window.tenMinutesPass = work;
        return later(work, wait);
    };
    window.notes = 0;
    OscillatorNode.prototype.stop = () => notes++;
    window.AudioContext = class extends AudioContext {
        constructor() { window.audio = super(); }
    };
    window.locks = 0;
    navigator.wakeLock.request = async () => {
        locks++;
        return Object.assign(new EventTarget(), {release: () => locks--});
    };
"""


def recorded(player):
    player.page.add_init_script(RECORDERS)
    player.page.reload()
    return TablePage(player.page)


def test_moves_and_your_turn_are_read_aloud_only_once_asked_for(sit, host, guest):
    table = in_play(host, guest)
    player = recorded(sit(table, host))
    page = player.page
    play_on(table, {host.pk: player}, until=lambda snapshot: snapshot.turn == 1)
    assert page.evaluate("said") == []

    page.locator(".bar [data-panel=more]").click()
    with page.expect_response("**/preferences/"):
        page.get_by_role("switch", name="Read aloud").check()
    play_turn(table)

    page.wait_for_function("() => said.includes('Your turn.')")
    latest = page.locator("#latest").text_content().strip()
    assert page.evaluate("said") == ["Moves will be read aloud.", latest, "Your turn."]
    host.refresh_from_db()
    assert host.read_aloud


def test_the_screen_stays_awake_until_the_game_is_paused_or_goes_quiet(sit, host, guest):
    table = in_play(host, guest)
    page = recorded(sit(table, guest)).page
    page.wait_for_function("() => locks === 1")

    page.evaluate("tenMinutesPass()")
    page.wait_for_function("() => locks === 0")
    page.locator("#prompt").click()
    page.wait_for_function("() => locks === 1")

    absence.pause(table_id=table.pk, user=host)
    page.wait_for_function("() => locks === 0")


def test_the_curtain_keeps_the_screen_awake_and_chimes_for_its_own_people(
    site, visit, host, guest, third
):
    table = in_play(third, guest, host)
    page = open_on(visit, site, shared_by(guest, host), reverse("table-curtain", args=[table.pk]))
    page.add_init_script(RECORDERS)
    page.reload()
    page.wait_for_function("() => locks === 1")
    page.get_by_role("heading", name="Third is playing").click()
    page.wait_for_function("() => audio.state === 'running'")
    assert page.evaluate("notes") == 0

    for version, notes in ((1, 2), (2, 4), (3, 4)):
        play_turn(table)
        page.wait_for_selector(f"#curtain[data-version='{version}']")
        assert page.evaluate("notes") == notes

    absence.pause(table_id=table.pk, user=third)
    page.wait_for_function("() => locks === 0")


def test_over_plain_http_the_table_does_without_a_lock(sit, host, guest):
    page = sit(in_play(host, guest), host, host=HOME_NETWORK_HOST).page

    page.locator("#hand .card").first.click()

    assert page.evaluate("navigator.wakeLock") is None
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(1)
