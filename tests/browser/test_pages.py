"""The pages around the table, used as a family uses them."""

import json
import re

from playwright.sync_api import expect

from games.catalogue import GAMES
from games.models import Table
from games.services import chat, guests, rematches, seating
from tests.browser.chromium import (
    HOME_NETWORK_HOST,
    PHONE,
    TABLET,
    UPRIGHT_TABLET,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.browser.driver import TablePage, play_on
from tests.support.tables import in_play, play_game, play_round, register, waiting_room


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()


def open_panel(page, name):
    page.locator(f".bar [data-panel={name}]").click()


def test_a_newcomer_follows_the_link_into_a_live_waiting_room_over_plain_http(site, visit, host):
    # The server chooses who starts. In this game a bot cannot end the round with its first move.
    table = waiting_room(host, game="hand-and-foot", size=4)
    room = visit(site, table.get_absolute_url(), host, host=HOME_NETWORK_HOST)
    press(room, "Copy the link")
    expect(room.get_by_text("Copied.")).to_be_visible()
    room.get_by_label("Your message").press("Control+v")
    link = room.get_by_label("Your message").input_value()
    unfold(room, "Cancel this table")
    room.get_by_label("Your message").focus()

    newcomer = visit(site, link, size=PHONE, host=HOME_NETWORK_HOST)
    newcomer.get_by_label("Your name").fill("North")
    press(newcomer, "Take a seat")

    expect(newcomer.locator(".chair").nth(1)).to_contain_text("North")
    expect(room.locator(".chair").nth(1)).to_contain_text("North")
    expect(room.get_by_label("Your message")).to_have_value(link)
    expect(room.get_by_label("Your message")).to_be_focused()
    expect(room.get_by_role("button", name="Yes, cancel it")).to_be_visible()

    press(newcomer, "Hello!")
    expect(room.locator("#chat-lines")).to_contain_text("Hello!")
    room.get_by_role("button", name="Strong").dblclick(delay=150)
    press(room, "Move Teapot up")
    expect(newcomer.locator(".chair").nth(1)).to_contain_text("Teapot")
    expect(room.get_by_label("Move Teapot up")).to_be_focused()

    press(room, "Remove North")
    press(room, "Yes, remove them")
    expect(
        newcomer.get_by_role("heading", name="You have been removed from this table")
    ).to_be_visible()
    press(room, "Allow back North")
    expect(room.get_by_text("cannot rejoin")).to_have_count(0)
    newcomer.goto(link)
    press(newcomer, "Join as North")
    expect(room.locator(".chair").nth(2)).to_contain_text("North")
    press(room, "Start the game")
    for page in (room, newcomer):
        expect(page.locator("#hand")).to_be_visible()
    assert table.seats.count() == 3


def test_home_is_live_and_keeps_a_half_typed_code(site, visit, host, guest):
    waiting, other = waiting_room(guest, host), waiting_room(guest, size=2)
    home = visit(site, "/", host)
    home.get_by_label("Table code").fill(other.code[:3].lower())
    room = visit(site, waiting.get_absolute_url(), guest)

    press(room, "Start the game")
    expect(home.locator(f"#game-{waiting.pk}")).to_contain_text("Round 1 of 5")
    # The server chooses who starts, and what they hold.
    play_on(waiting, {guest.pk: TablePage(room)}, until=lambda snapshot: snapshot.turn == 1)

    expect(home.locator("#your-turn")).to_contain_text("with Guest")
    expect(home).to_have_title(re.compile("^Your turn · "))
    home.keyboard.type(f"{other.code[3:]}\n")
    expect(home.get_by_role("heading", name="Join as Host, or someone else?")).to_be_visible()

    home.goto("/")
    home.get_by_role("button", name="Play now Hand and Foot").dblclick()
    expect(home.locator("#hand")).to_be_visible()
    assert Table.objects.filter(game="hand-and-foot").count() == 1


def test_a_preset_is_changed_refused_saved_and_used_again(site, visit, host):
    page = visit(site, "/", host, size=PHONE)
    follow(page, "New table of Hand and Foot")
    page.get_by_label("It takes a pair to pick up seven").check()
    expect(page.get_by_label("Seats")).to_have_value("4")
    unfold(page, "Change the rules")
    expect(page.get_by_label("What does a red three cost you?")).to_have_value("100")
    page.get_by_role("group", name="Is a card turned up").get_by_label("No").check()
    page.get_by_label("What does going out earn?").fill("250")
    page.keyboard.press("Enter")
    expect(page.locator("#changes")).to_have_text("2 changed")
    page.get_by_label("Save these rules as").fill("Sundays")
    page.get_by_label("Seats").select_option("5")

    press(page, "Open the table")
    expect(page.get_by_role("alert")).to_contain_text("5 players cannot make 2 equal teams")
    page.get_by_label("Seats").select_option("4")
    press(page, "Open the table")
    expect(page.locator("#terms")).to_contain_text("Going out earns 250")

    page.goto("/tables/new/")
    page.get_by_label("Sundays").check()
    page.get_by_label("Seats").select_option("6")
    press(page, "Open the table")
    follow(page, "Read the rules")
    expect(page.get_by_text("These are your table's own rules")).to_be_visible()
    first, second = Table.objects.order_by("pk")
    assert first.options == second.options
    assert (first.options["teams"], first.options["start_pile"]) == (2, False)


def test_players_chat_mute_and_pause_from_the_side_panel(site, visit, host, guest):
    table = in_play(host, guest)
    talker, listener = (
        visit(site, table.get_absolute_url(), user, size=UPRIGHT_TABLET) for user in (host, guest)
    )
    for page in (talker, listener):
        open_panel(page, "chat")
    listener.get_by_label("Your message").fill("Half a thou")
    box = talker.get_by_label("Your message")

    box.fill("x" * 501)
    box.press("Enter")
    expect(talker.locator("#chat-reply")).to_contain_text("The most is 500")
    expect(box).to_have_value("x" * 501)
    box.fill("<b>Tea?</b>")
    box.press("Enter")
    expect(box).to_have_value("")
    expect(listener.locator("#chat-lines")).to_contain_text("<b>Tea?</b>")
    expect(listener.get_by_label("Your message")).to_have_value("Half a thou")

    unfold(listener, "Mute, block or report")
    assert_accessible(listener)
    press(listener, "Mute")
    expect(listener.locator("#chat-lines")).not_to_contain_text("Tea?")

    for page in (talker, listener):
        page.locator("#panel [data-panel=more]").click()
    press(listener, "Nudge")
    expect(listener.locator("#manage-reply")).to_contain_text("on its way")
    assert_accessible(listener)
    press(listener, "Pause the table")
    expect(talker.locator("#panel-manage")).to_contain_text("paused by a player")
    press(talker, "Resume")
    expect(listener.locator("#panel-manage")).to_contain_text("Waiting for Host")
    unfold(listener, "Leave this game for good")
    press(listener, "Yes, leave for good")
    expect(listener.get_by_text("You have left the table")).to_be_visible()


def test_a_finished_game_is_reviewed_checked_downloaded_and_played_again(site, visit, host, guest):
    table = in_play(host, guest, options={"rounds": 1})
    play_game(table)
    last = table.rounds.get().moves.count()
    page, other = (visit(site, table.get_absolute_url(), user) for user in (host, guest))
    for each in (page, other):
        press(each, "See the final standings")

    page.get_by_text("Look back").click()
    follow(page, "Review round 1")
    press(page, "Next")
    expect(page.locator("#told")).to_contain_text(f"Move 1 of {last}")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#told")).to_contain_text(f"Move 3 of {last}")
    press(page, "End")
    expect(page.locator("#result-title")).to_be_visible()
    press(page, "Back")
    expect(page).to_have_url(re.compile(rf"\?move={last - 1}$"))
    with page.expect_download() as download:
        follow(page, "Download the record")
    assert len(json.loads(download.value.path().read_text())["rounds"][0]["moves"]) == last
    follow(page, "Check the shuffle")
    expect(page.get_by_text("The shuffle checks out")).to_be_visible()

    follow(page, "Back to the table")
    press(page, "Play again")
    for each in (page, other):
        expect(each.locator("#tally")).to_contain_text("Wins after 1 game")


def test_every_page_is_accessible_and_fits_a_phone_and_a_tablet(start_site, visit, host, guest):
    long_name = register("W" * 40)
    over = in_play(host, long_name, guest, *["easy"] * 5, options={"rounds": 2})
    play_game(over)
    rematch = rematches.rematch(table_id=over.pk, user=host)
    chat.say(table_id=rematch.pk, user=long_name, text="W" * 200)
    partners = dict(GAMES["hand-and-foot"].presets[3].options)
    teams = waiting_room(host, long_name, "easy", game="hand-and-foot", size=4, options=partners)
    live = in_play(long_name, host, guest)
    play_round(live)
    seating.leave(table_id=live.pk, user=guest)
    invited = waiting_room(long_name, size=3)
    guests.invite(table_id=invited.pk, user=long_name, guest=host)
    waiting_room(long_name, size=3, listed=True)
    site = start_site(BOT_PACE=600)
    paths = {
        None: ["/", f"/join/{teams.token}/", "/join/", "/rules/castelino/"],
        host: [
            *("/", "/tables/new/", f"/players/{long_name.pk}/", f"/tables/{invited.pk}/join/"),
            *(f"/tables/{teams.pk}/", f"/tables/{rematch.pk}/", f"/tables/{live.pk}/manage/"),
            *(f"/tables/{over.pk}/{end}" for end in ("scores/", "rounds/0/?move=999")),
            *(f"/tables/{over.pk}/rounds/0/shuffle/", f"/rules/hand-and-foot/?table={teams.pk}"),
        ],
    }

    for user, own_paths in paths.items():
        page = visit(site, "/", user)
        for path in own_paths:
            assert page.goto(path).ok
            page.evaluate("document.querySelectorAll('details').forEach((it) => it.open = true)")
            for (width, height), scheme in ((PHONE, "light"), (TABLET, "dark")):
                page.set_viewport_size({"width": width, "height": height})
                page.emulate_media(color_scheme=scheme)
                assert_no_sideways_scroll(page)
                assert_accessible(page)
