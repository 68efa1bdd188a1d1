"""The room's television: a hall of 100 fits it, and it keeps up by itself."""

from playwright.sync_api import expect

from clubs.models import Night
from clubs.services.nights import television
from tests.support import championships
from tests.support.championships import score
from tests.support.clubs import club_of
from tests.support.nights import SHORT_RULES, come, deal, night_of, press

SCREENS = [(1920, 1080), (1280, 720)]
# What reaches past the screen, or into the line at the slide's foot.
OVERFLOWING = """() => {
  const slide = document.querySelector(".slide:not([hidden])");
  const foot = slide.querySelector(".occasion").getBoundingClientRect();
  const parts = slide.querySelectorAll("h1, li, article, .holder, .bracket-match");
  const over = [...parts].filter(it => {
    const box = it.getBoundingClientRect();
    return box.bottom > foot.top + 1 || box.right > innerWidth || box.left < 0 || box.top < 0;
  }).map(it => it.textContent.trim());
  const page = document.documentElement;
  const scrolls = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth;
  return scrolls || foot.bottom > innerHeight ? [...over, slide.className] : over;
}"""


def name(number):
    return f"Wilhelmina Featherstonehaugh-Smythe {number}" if number % 3 else f"Pat Lee {number}"


def link(night, host):
    television.make_link(night_id=night.pk, user=host)
    return Night.objects.get(pk=night.pk).television.get_absolute_url()


def turn_through(page):
    """Check that every slide fits both screens. Gives the names on those of who sits where."""
    names = set()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for _ in range(page.locator(".slide").count()):
            assert page.evaluate(OVERFLOWING) == []
            names.update(page.locator(".seats-slide:visible .name").all_text_contents())
            page.keyboard.press("ArrowRight")
    return names


def held_still(page):
    """Stop the page's timers, so that it turns and polls only when the test runs them on."""
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.reload()
    return page


def test_a_hall_of_100_fits_and_it_comes_back_after_a_restart(start_site, visit, host):
    club = club_of(host, *map(name, range(100)))
    club.rules = SHORT_RULES
    club.save()
    night = come(night_of(club, real_cards=True))
    tables = deal(night)
    for at, table in enumerate(tables[1:]):
        score(table, 12000 + 5 * at, 9000 - 5 * at)
    path, site = link(night, host), start_site()
    television.start_clock(night_id=night.pk, user=host, minutes=45)
    screen = held_still(visit(site, path))

    expect(screen.locator("#time-left")).to_contain_text(":")
    assert turn_through(screen) == set(map(name, range(100)))

    site.kill()
    screen.clock.run_for(10_500)
    expect(screen.locator(".slide").nth(1)).to_be_visible()
    expect(screen.locator("#offline")).to_be_visible()
    score(tables[0], 20000, 100)
    press(host, night, "end")
    site.start()
    screen.clock.resume()

    winners = sorted(it.member.name for it in tables[0].chairs.filter(side=0))
    expect(screen.locator(".winners-slide .holder bdi")).to_have_count(2, timeout=15_000)
    assert sorted(screen.locator(".winners-slide .holder bdi").all_text_contents()) == winners
    expect(screen.locator("#offline")).to_be_hidden()


def test_tables_of_players_on_their_own_fit(site, visit, host):
    for size in (4, 6):
        club = club_of(host, *map(name, range(24)), name=f"Tables of {size}")
        night = come(night_of(club, real_cards=True, game="castelino"))
        for table in deal(night, table_size=size)[1:]:
            score(table, *range(100, 100 + size))

        assert len(turn_through(held_still(visit(site, link(night, host))))) == 24


def test_a_knockout_of_eight_and_its_champions_fit(site, visit, host):
    night = championships.cup_of(host, 12, people=map(name, range(24)), knockout=8)
    for _ in range(4):
        championships.play(night)

    screen = held_still(visit(site, link(night, host)))

    expect(screen.locator(".champions-slide .holder bdi")).to_have_text([name(0), name(1)])
    expect(screen.locator(".bracket-match")).to_have_count(7)
    turn_through(screen)
