"""What reporters are promised and told is true."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.services import sanctions
from games.services import chat
from moderation.models import Report
from moderation.services import new_reports
from tests.support.staff import (
    list_of,
    make_admin,
    notes,
    page_of,
    press,
    report_message,
    signed_in,
)
from tests.support.tables import in_play

THANKS = "has acted on your report"


@pytest.fixture
def about_admin(admin, outsider):
    table = in_play(outsider, admin)
    chat.say(table_id=table.pk, user=outsider, text="Good evening.")
    return report_message(table, by=outsider, about=admin)


def report_again(report, by, complaint=""):
    facts = {"player": report.player, "table_id": report.table_id, "message": report.message}
    return new_reports.file(reporter=by, complaint=complaint, **facts)


def test_an_only_admin_reads_a_report_about_themselves_but_not_who_made_it(
    admin, outsider, about_admin
):
    table_page = page_of(about_admin.table)

    for url in (list_of(Report), page_of(about_admin), page_of(about_admin, "dismiss")):
        page = signed_in(admin).get(url).text
        assert "turnip" in page
        assert not [clue for clue in (outsider.name, "Good evening", table_page) if clue in page]


def test_an_admin_cannot_find_their_reporter_by_searching(admin, outsider, guest, about_admin):
    other = report_message(in_play(outsider, guest), by=outsider, about=guest)

    found = signed_in(admin).get(list_of(Report, q=outsider.name)).context["cl"].result_list

    assert list(found) == [other]


def test_a_report_about_an_admin_is_for_another_admin_while_there_is_one(
    admin, outsider, about_admin
):
    second = make_admin("Second")

    assert outsider.name in signed_in(second).get(page_of(about_admin)).text
    for url in (reverse("admin:index"), list_of(Report), page_of(about_admin)):
        assert "turnip" not in signed_in(admin).get(url, follow=True).text
    assert press(admin, about_admin, "dismiss").status_code == 404

    sanctions.suspend(user=second, until=timezone.now() + timedelta(days=1), reason="")
    assert "turnip" in signed_in(admin).get(list_of(Report)).text


def test_a_report_about_a_deleted_account_is_still_shown_to_each_admin(admin, host, report):
    make_admin("Second")
    Report.objects.update(player=None)

    assert host.name in signed_in(admin).get(page_of(report)).text


def test_the_form_warns_only_whoever_reports_an_admin(admin, host, guest):
    in_play(host, guest, admin)

    for player in (admin, guest):
        page = signed_in(host).get(reverse("report-player", args=[player.pk])).text
        assert ("is an admin" in page) is (player == admin)


@pytest.mark.parametrize("button", ["hide", "warn"])
def test_an_action_settles_every_report_of_the_message_and_thanks_each_reporter_once(
    moderator, report, table, host, guest, third, button
):
    report_again(report, third)
    report_again(report, host, "And another thing.")
    unrelated = report_message(table, by=host, about=guest, text="Parsnip.")

    press(moderator, report, button)
    press(moderator, report, "mute", period="a day")

    assert list(Report.objects.open()) == [unrelated]
    assert notes(host).count(THANKS) == notes(third).count(THANKS) == 1


def test_reports_of_no_message_are_settled_one_by_one(moderator, table, host, guest, third):
    facts = {"player": guest, "table_id": table.pk, "message": None, "complaint": "Slow."}
    first, second = (new_reports.file(reporter=by, **facts) for by in (host, third))

    press(moderator, first, "warn")

    assert list(Report.objects.open()) == [second]


def test_a_dismissal_leaves_other_reports_and_a_later_action_corrects_it(
    moderator, report, host, third
):
    second = report_again(report, third)

    press(moderator, report, "dismiss")
    assert "took no action" in notes(host)
    assert list(Report.objects.open()) == [second]

    press(moderator, second, "hide")
    assert THANKS in notes(host)


def test_dismissing_a_late_report_says_that_action_had_been_taken(moderator, report, third):
    press(moderator, report, "warn")

    press(moderator, report_again(report, third), "dismiss")

    assert "Action had been taken already" in notes(third)
    assert "took no action" not in notes(third)


def test_so_does_dismissing_after_acting_from_the_players_page(moderator, report, host, guest):
    press(moderator, guest, "warn")

    press(moderator, report, "dismiss")

    assert "Action had been taken already" in notes(host)
