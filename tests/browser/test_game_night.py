"""A whole evening: two games online with a restart between them, and a third on pads."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from benchmarks import history
from clubs.models import Club, ClubGame, Night
from games.storage import store
from tests.browser.chromium import PHONE_IN_SAFARI, assert_accessible, assert_no_sideways_scroll
from tests.support.clubs import club_of, enrol
from tests.support.nights import SHORT_RULES, night_of, press, tables_of
from tests.support.pads import write
from tests.support.processes import wait_until
from tests.support.tables import play_game

# Small hands, and no book needed to go out.
QUICK = {"stack_size": 7, "red_needed": 0, "black_needed": 0}


def sides_of(table):
    """The people on each side, and its total."""
    snapshot = store.load(table.table_id)
    people = [[snapshot.players[at] for at in side] for side in snapshot.sides]
    names = [frozenset(it.name for it in side if it.user_id) for side in people]
    return list(zip(names, snapshot.totals, strict=True))


def play(night, number):
    tables = tables_of(night, number)
    for it in tables:
        play_game(it.table)
    return [sides_of(it) for it in tables]


def at_table(page, night, number, user):
    (own,) = (it for it in tables_of(night, number) if it.table.seats.filter(user=user))
    expect(page).to_have_url(own.table.get_absolute_url())
    expect(page.locator("#hand [data-card]").first).to_be_visible()


def count(games):
    """By name: games, wins and best score."""
    played = defaultdict(list)
    for sides in games:
        for names, total in sides:
            for name in names:
                played[name].append((total == max(it for _, it in sides), total))
    return {
        name: (len(own), sum(won for won, _ in own), max(total for _, total in own))
        for name, own in played.items()
    }


def test_nine_people_play_three_games_and_the_standings_add_up(start_site, visit, host):
    site = start_site(BOT_PACE=3600)  # The test moves for the bots.
    people = history.people(9)
    desk = visit(site, "/clubs/", host)
    desk.get_by_label("The club’s name").fill("Tuesday Club")
    desk.get_by_role("button", name="Start the club").click()
    desk.get_by_role("link", name="Plan a night").click()
    club, rules = Club.objects.get(), SHORT_RULES["hand-and-foot"]
    club.rules = {"hand-and-foot": rules | {"options": rules["options"] | QUICK}}
    club.save()
    desk.get_by_label("Day").fill(str(timezone.now().date() + timedelta(days=2)))
    desk.get_by_role("button", name="Plan it").click()
    desk.get_by_text("Open the lobby now").click()
    desk.get_by_role("button", name="Yes, open it").click()
    desk.get_by_role("button", name="I’m only running it").click()

    # Two come in browsers, and seven by the same requests without one.
    night = Night.objects.get()
    for person in people:
        enrol(club, person)
    ann = visit(site, night.get_absolute_url(), people[0], size=PHONE_IN_SAFARI)
    bo = visit(site, night.get_absolute_url(), people[1])
    for person in people[2:]:
        press(person, night, "arrive")
    expect(desk.get_by_text("9 people make 3 tables of 4, with 3 bots.")).to_be_visible()
    assert_no_sideways_scroll(ann)

    desk.get_by_role("button", name="See the seating first").click()
    places = desk.locator("[data-place]", has_text="Player")
    first, last = places.first.locator("bdi").inner_text(), places.last.locator("bdi").inner_text()
    places.first.click()
    places.last.click()
    expect(places.first).to_contain_text(last)
    desk.get_by_role("button", name="Deal game 1").dblclick()
    expect(desk.get_by_text("3 tables playing")).to_be_visible()
    assert tables_of(night, 1)[-1].table.seats.filter(user__username=first)
    at_table(ann, night, 1, people[0])
    at_table(bo, night, 1, people[1])
    assert_accessible(desk)
    one = play(night, 1)

    site.kill()
    site.start()

    # One goes back to the lobby, and the other lingers over the result.
    ann.get_by_role("button", name="See the final standings").click()
    ann.get_by_role("link", name="Back to the lobby").click()
    expect(ann.get_by_text("You are in for game 2")).to_be_visible()
    desk.get_by_role("button", name="Deal game 2").click()
    expect(desk.get_by_text("3 tables playing")).to_be_visible()
    at_table(ann, night, 2, people[0])
    at_table(bo, night, 2, people[1])
    ann.close()
    bo.close()
    two = play(night, 2)
    partners = [names for sides in one + two for names, _ in sides if len(names) == 2]
    assert len(set(partners)) == len(partners) == 6

    desk.get_by_role("link", name="Change this night").click()
    desk.get_by_label("In one room, with real cards").check()
    desk.get_by_role("button", name="Save").click()
    desk.get_by_role("button", name="Seat game 3").click()
    desk.get_by_role("link", name="Score pad of Aster").click()
    desk.get_by_role("link", name="Score round 1").click()
    desk.get_by_label("Just the score").check()
    desk.locator("[name='0-score']").fill("2500")
    desk.locator("[name='1-score']").fill("1200")
    desk.get_by_role("button", name="Save round 1").click()
    wait_until(lambda: ClubGame.objects.count() == 7, "the pad's game to count")
    aster, bluebell = tables_of(night, 3)
    write(host, bluebell.pad, 0, 700, 9900)
    three = [
        [
            ({it.member.name for it in table.chairs.filter(side=side)}, total)
            for side, total in enumerate(totals)
        ]
        for table, totals in ((aster, (2500, 1200)), (bluebell, (700, 9900)))
    ]

    desk.goto(night.get_absolute_url())
    desk.get_by_role("button", name="End the night").click()
    desk.get_by_role("link", name="See the standings").click()
    rows = desk.locator("#standings tbody tr")
    expect(rows).to_have_count(9)
    shown = {}
    for row in rows.all_inner_texts():
        _, name, games, wins, _, _, best, *_ = (it.strip() for it in row.split("\t"))
        name, *_ = name.splitlines()  # A tie-break is named under it.
        shown[name] = (int(games), int(wins), int(best.replace(",", "").replace("−", "-")))
    assert shown == count(one + two + three)


def test_a_lobby_for_real_cards_opens_with_the_roster_ready_to_tick_off(start_site, visit, host):
    night = night_of(club_of(host, "Ann"), hours=5, real_cards=True)
    desk = visit(start_site(), night.get_absolute_url(), host)

    desk.get_by_role("button", name="Open the lobby now").click()

    expect(desk.get_by_text("Tap Deal in beside each person who is here.")).to_be_visible()
    expect(desk.get_by_role("button", name="Deal Ann in")).to_be_visible()
