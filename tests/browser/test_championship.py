"""Two championships played through: twelve pairs from paper, and three players online."""

from collections import defaultdict
from random import Random

from django.utils import timezone
from playwright.sync_api import expect

from benchmarks import history
from clubs.models import Night
from clubs.services.championships import entries
from tests.browser.chromium import PHONE_IN_SAFARI, assert_accessible, assert_no_sideways_scroll
from tests.browser.test_game_night import at_table, play
from tests.support.championships import cup_of
from tests.support.clubs import club_of
from tests.support.nights import SHORT_RULES, tables_of


def pairs_at(table):
    chairs = table.chairs.select_related("member")
    return tuple(frozenset(it.member.name for it in chairs if it.side == side) for side in (0, 1))


def merits_of(results):
    """Each pair's wins and average. A bye is a win, with the pair's average points."""
    wins, scores = defaultdict(int), defaultdict(list)
    for pairs, totals in results.items():
        for pair, total in zip(pairs, totals, strict=True):
            wins[pair] += total == max(totals)
            scores[pair].append(total)
    return {it: (wins[it] + 3 - len(own), sum(own) / len(own)) for it, own in scores.items()}


def test_twelve_pairs_play_three_swiss_games_and_a_final_from_paper(start_site, visit, host):
    site, rng, results, now = start_site(), Random(1), {}, timezone.now()
    club = club_of(host, *(f"Member {it:02}" for it in range(23)))
    club.rules = SHORT_RULES
    club.save()
    ids = list(club.members.filter(user=None).values_list("pk", flat=True))
    desk = visit(site, f"/clubs/{club.pk}/championships/new/", host)
    desk.get_by_label("The championship’s name").fill("Spring Cup")
    desk.get_by_label("Day", exact=True).fill(f"{now:%Y-%m-%d}")
    desk.get_by_label("Time").fill(f"{now:%H:%M}")
    desk.get_by_label("In one room").check()
    desk.get_by_role("button", name="Plan it").click()
    desk.locator("[name=enter-member0]").select_option(str(ids.pop()))
    desk.locator("[name=enter-guest1]").fill("Aunt May")
    desk.locator("#new-entry button").click()
    expect(desk.locator("#entrants li")).to_have_count(1)
    assert_accessible(desk)
    night = Night.objects.get()
    for pair in zip(ids[::2], ids[1::2], strict=True):
        entries.enter(night_id=night.pk, user=host, players=pair)
    desk.locator("#back").click()

    def draw_and_score(number, count):
        desk.locator("#draw").click()
        desk.locator(f"#enter-totals[href*='games/{number}/']").click()
        expect(desk.locator("[name=table1-side0]")).to_be_focused()
        totals = iter(rng.sample(range(1500, 3000, 5), 2 * count))
        for table in tables_of(night, number):
            both = results[number, pairs_at(table)] = next(totals), next(totals)
            desk.keyboard.type("{}\n{}\n".format(*both))
        expect(desk.locator(".board-table.done")).to_have_count(count)

    draw_and_score(1, 6)
    draw_and_score(2, 6)

    gone = pairs_at(tables_of(night, 2)[0])[0]
    desk.locator("#entries").click()
    desk.locator("#entrants li", has_text=min(gone)).get_by_role("button").click()
    expect(desk.locator("[name=back]")).to_be_visible()
    site.kill()
    site.start()
    desk.locator("#back").click()
    draw_and_score(3, 5)

    # The leaders' slip was typed the wrong way round.
    top = (3, pairs_at(tables_of(night, 3)[0]))
    results[top] = results[top][::-1]
    desk.locator("#enter-totals").click()
    for side, total in enumerate(results[top]):
        desk.locator(f"[name=table1-side{side}]").fill(str(total))
    desk.locator("#final-totals [type=submit]").first.click()
    assert len({frozenset(pairs) for _, pairs in results}) == 17
    merits = merits_of({pairs: totals for (_, pairs), totals in results.items()})
    del merits[gone]

    draw_and_score(4, 1)
    (_, finalists), totals = results.popitem()
    assert [merits[it] for it in finalists] == sorted(merits.values(), reverse=True)[:2]
    champions = finalists[totals.index(max(totals))]
    expect(desk.locator("#champions .holder bdi")).to_have_count(2)
    assert set(desk.locator("#champions .holder bdi").all_inner_texts()) == champions
    assert_accessible(desk)

    desk.locator("#set-up-television").click()
    desk.locator("#make-link").click()
    screen = visit(site, desk.locator("#television").get_attribute("href"), size=(1920, 1080))
    assert set(screen.locator(".champions-slide .holder bdi").all_text_contents()) == champions
    desk.goto(night.get_absolute_url())

    desk.locator("#certificate").click()
    expect(desk.locator(".certificate")).to_have_count(2)
    assert set(desk.locator(".certificate h2").all_inner_texts()) == champions


def test_three_players_play_a_game_and_a_final_online(start_site, visit, host):
    site, people = start_site(), history.people(3)
    night = cup_of(host, 3, people=people, real_cards=False, game="castelino", entered_by="alone")
    desk = visit(site, night.get_absolute_url(), host)
    desk.locator("#draw").dblclick()
    expect(desk.locator(".board-table")).to_have_count(1)
    rested = night.sittings.get().chairs.get(table=None).member.user
    phone = visit(site, night.get_absolute_url(), rested, size=PHONE_IN_SAFARI)
    assert_no_sideways_scroll(phone)
    play(night, 1)

    expect(desk.locator(".bracket")).to_contain_text(rested.name)
    desk.locator("#draw").click()
    expect(desk.locator("#draw")).to_have_count(0)
    at_table(phone, night, 2, rested)
    phone.close()
    assert not tables_of(night, 2)[0].table.hints
    (final,) = play(night, 2)

    # The lowest score wins. A tie goes to the first side, which stood higher in the ranking.
    (champion,), _ = min(final, key=lambda side: side[1])
    expect(desk.locator("#champions .holder")).to_have_text(champion)
