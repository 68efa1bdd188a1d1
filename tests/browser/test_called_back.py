"""A game is left, and resumed from the link in a notification."""

from games.storage import store
from tests.browser.chromium import PHONE
from tests.browser.driver import TablePage, play_on
from tests.support.mail import confirm_address, link_in
from tests.support.processes import wait_until
from tests.support.tables import PASSWORD, in_play


def play_a_turn(table, user, player):
    seat = store.load(table.pk).seat_of(user.pk)
    play_on(table, {user.pk: player}, until=lambda snapshot: snapshot.turn != seat)


def test_a_game_is_resumed_from_a_mail_on_a_device_that_is_signed_out(
    start_site, visit, mail_server, host, guest
):
    confirm_address(guest, "guest@example.com")
    mail_server.collect()
    site = start_site(**mail_server.settings, CALL_DELAY=0)
    table = in_play(host, guest, "steady", game="hand-and-foot")
    play_a_turn(table, host, TablePage(visit(site, table.get_absolute_url(), host)))

    [message] = wait_until(lambda: mail_server.received, "a mail")
    assert message["To"] == "guest@example.com"
    assert message["Subject"].startswith("Kitchen Table: Your turn")
    page = visit(site, link_in(message), size=PHONE)
    page.get_by_label("Your name").fill(guest.name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    player = TablePage(page)

    assert "Your turn" in page.title()
    play_a_turn(table, guest, player)
    assert table.rounds.get().moves.exclude(user=None).last().user == guest


def test_a_game_is_resumed_from_a_push_that_outlived_a_restart(
    start_site, visit, push_service, host, guest
):
    device = push_service.subscribe(guest)
    site = start_site(**push_service.settings, CALL_DELAY=0)
    table = in_play(host, guest)
    play_a_turn(table, host, TablePage(visit(site, table.get_absolute_url(), host)))

    [payload] = wait_until(lambda: device.payloads, "a push")
    site.stop()
    site.start()
    player = TablePage(visit(site, payload["path"], guest, size=PHONE))

    assert payload["title"] == "Your turn"
    play_a_turn(table, guest, player)
    assert table.rounds.first().moves.last().user == guest
