from accounts.services import own_data
from moderation.models import Action, Report
from tests.support.staff import REASON, list_of, page_of, press, signed_in


def test_a_download_has_ones_own_reports_and_the_actions_on_oneself(moderator, report, host, guest):
    press(moderator, report, "mute", period="a day")

    reporter, reported = own_data.export(host), own_data.export(guest)

    assert [made["complaint"] for made in reporter["reports_made"]] == ["That was rude."]
    assert reporter["moderators_actions"] == reported["reports_made"] == []
    (action,) = reported["moderators_actions"]
    assert (action["kind"], action["detail"], action["reason"]) == ("mute", "for a day", REASON)
    assert set(action) == {"kind", "detail", "reason", "table", "taken_at"}
    assert "That was rude." not in str(reported)


def test_reports_and_the_log_outlive_every_account_in_them(admin, moderator, report, host, guest):
    press(moderator, report, "warn")

    for user in (moderator, host, guest):
        own_data.delete(user=user)

    browser = signed_in(admin)
    for url in (list_of(Report), page_of(report)):
        assert "You play like a turnip." in browser.get(url).text
    for url in (list_of(Action, q="guest"), page_of(Action.objects.get())):
        assert all(fact in browser.get(url).text for fact in ("Guest", "Moderator", REASON))


def test_a_report_about_a_deleted_account_can_only_be_dismissed(moderator, report, guest):
    own_data.delete(user=guest)

    assert "has been deleted" in press(moderator, report, "warn").text
    press(moderator, report, "dismiss")
    assert report.settled_at
