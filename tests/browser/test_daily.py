"""Three people on three continents play one date's deal, hours apart, through a restart."""

from datetime import datetime, time, timedelta
from hashlib import sha256
from zoneinfo import ZoneInfo

from django.utils import timezone
from playwright.sync_api import expect

from core.numbers import signed
from daily.models import Attempt, Deal
from tests.browser.driver import TablePage, play_on
from tests.support import clock
from tests.support.clubs import club_of
from tests.support.daily import begin

# Three rounds that a bot soon ends: four moves for the player, and seventeen in all.
SHORT_DEAL = [sha256(it).hexdigest() for it in (b"419", b"1854", b"388")]


def test_each_sees_the_others_only_when_done(start_site, visit, host, guest, third, outsider):
    club_of(host, guest, third)
    day = timezone.localdate() + timedelta(days=3)
    # Dealt here, since the server would pick the cards at random.
    Deal.objects.filter(pk=begin(outsider).deal_id).update(day=day, seeds=SHORT_DEAL)
    site, done = start_site(command=clock.COMMAND, BOT_PACE=0), []
    zones = {host: "Pacific/Auckland", guest: "Europe/London", third: "Pacific/Honolulu"}

    for user, zone in zones.items():
        evening = datetime.combine(day, time(19), ZoneInfo(zone))
        clock.set_to(site, evening)
        page = visit(site, "/daily/castelino/", user, timezone_id=zone)
        expect(page.locator("meta[name=visit]")).to_have_attribute("data-zone", zone)
        for other in done:
            expect(page.locator("#who-played")).to_contain_text(other.name)
        expect(page.locator("#results")).to_have_count(0)

        page.click("#play")
        player = TablePage(page)
        attempt = Attempt.objects.get(user=user, deal__day=day, late=False)
        if user == guest:
            play_on(attempt.table, {user.pk: player}, until=lambda it: it.finished)
            page.goto("/")
            site.restart()
            clock.set_to(site, evening + timedelta(hours=1))
            page.locator("#daily-castelino button").click()
            player = TablePage(page)
        play_on(attempt.table, {user.pk: player})
        player.settle(Attempt.objects.get(pk=attempt.pk).table.version)
        player.dismiss_results()
        expect(page.locator("#share-result")).to_have_count(0)
        page.click("#daily-results")

        done.append(user)
        attempt.refresh_from_db()
        expect(page.locator("#lead")).to_have_text(signed(attempt.lead))
        expect(page.locator("#par")).to_have_text(signed(Deal.objects.get().par))
        assert set(page.locator("#results bdi").all_text_contents()) == {it.name for it in done}
        if user != third:
            page.context.close()

    page.locator("#results").get_by_role("link", name=host.name).click()
    expect(page.locator("#review")).to_contain_text(host.name)
    page.get_by_role("button", name="End", exact=True).click()
    expect(page.locator("#review .panel.felt").first).to_contain_text("Round 1")
