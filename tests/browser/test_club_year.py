"""A club of 24 that plays with real cards leaves its spreadsheet, from an empty site."""

import random
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta

from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.chromium import PHONE_IN_SAFARI, assert_no_sideways_scroll
from tests.browser.layout_checks import faults
from tests.clubs.lists.browsing import workbook
from tests.support import clock

GIVEN = ("Ivy", "Joe", "Kay", "Émile", "Mary Jo", "Bartholomew")
FAMILIES = ("Hart", "Nash", "O’Shaughnessy", "Fitzgerald-Baines")
STAYING = {"Ivy Hart": "Table 2", "Bartholomew Fitzgerald-Baines": "Table 5"}
FIRST_NIGHT = datetime(2025, 10, 14, 18, tzinfo=UTC)  # 7 pm in London, before the clocks go back.


class Count:
    """Makes up each table's totals, and counts them as she would by hand."""

    def __init__(self):
        self.random, self.games = random.Random(1), defaultdict(list)

    def play(self, *sides):
        totals = self.random.sample(range(6000, 12_000, 5), 2)
        for side, total in zip(sides, totals, strict=True):
            for name in side:
                self.games[name].append((total, total == max(totals)))
        return totals

    def standings(self):
        return {
            name: (len(its), sum(won for _, won in its), max(its)[0])
            for name, its in self.games.items()
        }

    def average(self, name):
        return sum(total for total, _ in self.games[name]) / len(self.games[name])


def follow(page, *links):
    for name in links:
        page.get_by_role("link", name=name).first.click()


def press(page, name):
    button = page.get_by_role("button", name=name)
    button.wait_for()
    assert_no_sideways_scroll(page)
    button.click()


def bring(page, content):
    file = {"name": "Our club", "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Or choose a file").set_input_files(file)
    press(page, "Read the list")


def a_year_of_scores(names, count):
    lines = ["Tuesday scores;;;;;;", "Date;Player 1;Player 2;Score;Player 3;Player 4;Score"]
    for fortnight in range(24):
        day, order = date(2024, 10, 8) + timedelta(weeks=2 * fortnight), [*names]
        count.random.shuffle(order)
        for a, b, c, d in zip(*[iter(order)] * 4, strict=True):
            ours, theirs = count.play([a, b], [c, d])
            lines.append(f"{day:%d/%m/%y};{a};{b};{ours:,};{c};{d};{theirs:,}")
        lines.append(";;;;;;")
    return "\r\n".join(lines).encode("cp1252")


def enter_the_slips(page, count):
    """Gives the table at which each person played."""
    page.locator("#enter-totals").last.click()
    expect(page.locator("[name=table1-side0]")).to_be_focused()
    assert faults(page, ["brokenWords", "#final-totals"]) == []
    typed, seats = [], {}
    for table in page.locator("#final-totals section").all():
        sides = [it.split(" and ") for it in table.locator("label").all_inner_texts()]
        seats |= dict.fromkeys(sides[0] + sides[1], table.locator("h2").inner_text())
        typed += count.play(*sides)
    page.keyboard.type("".join(f"{it}\n" for it in typed) + "\n")
    return seats


def test_her_list_her_scores_her_tuesdays_and_her_slips_make_the_standings(start_site, visit, host):
    host.easy_to_see = True
    host.save()
    site, count = start_site(command=clock.COMMAND), Count()
    clock.set_to(site, FIRST_NIGHT - timedelta(hours=4))
    names = [f"{given} {family}" for family in FAMILIES for given in GIVEN]
    names[1] = f"{host.name} Hart"
    page = visit(site, "/", host, size=PHONE_IN_SAFARI, timezone_id="Europe/London")
    follow(page, "Clubs")
    page.get_by_label("The club’s name").fill("St Bartholomew’s Tuesday Hand and Foot Circle")
    press(page, "Start the club")

    follow(page, "Add names")
    people = [[name, f"01632 9601{at:02}"] for at, name in enumerate(names)]
    bring(page, workbook(Members=[["Who we are"], [], ["Name", "Phone"], *people]))
    page.get_by_label("Are they in this list too?").select_option(index=1)
    press(page, "Add them")

    follow(page, "Standings", "Import past scores")
    bring(page, a_year_of_scores(names, count))
    press(page, "Show the standings")
    press(page, "Import these scores")

    follow(page, "Nights", "Plan a night")
    expect(page.get_by_label("Hand and Foot: Family rules, with no partners")).to_be_checked()
    follow(page, "Settings")
    page.get_by_label("Rules for Hand and Foot").select_option("partners")
    press(page, "Save")
    follow(page, "Settings", "The tables")
    page.get_by_label("Numbers").check()
    press(page, "Save the names")
    for name, table in STAYING.items():
        page.get_by_label("Keep", exact=True).select_option(label=name)
        page.get_by_label("at the table").select_option(label=table)
        press(page, "Keep them there")
        expect(page.locator("#staying")).to_contain_text(name)

    follow(page, "Nights", "Plan a night")
    page.get_by_label("Day", exact=True).fill("2025-10-14")
    for choice in ("In certain weeks", "Second", "Fourth", "in teams", "with real cards"):
        page.get_by_label(choice).check()
    press(page, "Plan it")
    follow(page, "Nights", "Tuesday 11 November")
    page.get_by_text("Call it off", exact=True).click()
    page.locator("#off-reason").fill("The hall is being painted.")
    press(page, "Just this night")
    expect(page.locator("#to-ring [href^=tel]")).to_have_count(23)

    follow(page, "Nights", "Add to my calendar")
    webcal = page.locator("[href^=webcal]").get_attribute("href")
    feed = Calendar.from_ical(page.request.get(webcal.replace("webcal", "http", 1)).body())
    assert [(f"{it.start:%d %b %H:%M %Z}", it["status"]) for it in feed.events[:4]] == [
        ("14 Oct 18:00 UTC", "CONFIRMED"),
        ("28 Oct 19:00 UTC", "CONFIRMED"),
        ("11 Nov 19:00 UTC", "CANCELLED"),
        ("25 Nov 19:00 UTC", "CONFIRMED"),
    ]

    clock.set_to(site, FIRST_NIGHT)
    follow(page, "Nights", "Tuesday 14 October")
    press(page, "Everyone is here")
    for game in (1, 2, 3):
        press(page, f"Seat game {game}")
        expect(page.locator(f"#enter-totals[href*='/games/{game}/']")).to_be_visible()
        seats = enter_the_slips(page, count)
        assert sorted(seats) == sorted(names)
        assert STAYING.items() <= seats.items()

    expect(page.locator("#deal")).to_have_attribute("value", "4")
    follow(page, "Standings")
    expect(page.locator("#standings tbody a")).to_have_count(24)
    assert faults(page, ["brokenWords", "#standings"]) == []
    wins_heading = page.get_by_role("columnheader", name="Wins")
    wins_heading.evaluate("it => it.closest('.board').scrollIntoView()")
    expect(wins_heading).to_be_in_viewport(ratio=0.9)
    heads, *rows = page.locator("#standings tr").evaluate_all(
        """rows => rows.map(row => [...row.cells].map(
            it => (it.querySelector("bdi") ?? it).textContent.trim()))"""
    )
    shown = {row[1]: dict(zip(heads, row, strict=True)) for row in rows}

    def figures(name, *columns):
        return tuple(float(shown[name][it].replace(",", "")) for it in columns)

    assert {it: figures(it, "Games", "Wins", "Best") for it in shown} == count.standings()
    assert all(abs(figures(it, "Average")[0] - count.average(it)) < 0.06 for it in shown)
    wins = [figures(it, "Wins") for it in shown]
    assert wins == sorted(wins, reverse=True)
