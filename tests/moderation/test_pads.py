"""Reporting a score pad, and closing it."""

from django.test import Client

from moderation.models import Action, Report
from tests.games.views.pages import client_of, read, url
from tests.support.pads import pad_of
from tests.support.staff import REASON, make_moderator, notes, page_of, press, signed_in


def report(user, pad):
    client_of(user).post(url("report-followed-pad", pad.token), {"complaint": "Rude names."})
    return Report.objects.get()


def test_a_follower_reports_a_pad_and_a_moderator_closes_it(host, guest):
    pad, moderator = pad_of(host, ["Ann", "Bo", "Turnip"]), make_moderator()
    report(guest, pad)
    filed = report(guest, pad)
    for row in (filed, pad):
        page = signed_in(moderator).get(page_of(row)).text
        assert "Turnip" in page
        assert pad.token not in page

    press(moderator, filed, "close_pad")

    assert Client().get(pad.follow_path).status_code == 404
    assert filed.settled_at
    assert Action.objects.get().pad == pad
    assert REASON in notes(host)
    assert REASON in read(host, "pad", pad)


def test_a_moderator_does_not_see_the_report_of_their_own_pad(guest):
    moderator = make_moderator()
    report(guest, pad_of(moderator))

    assert not Report.objects.shown_to(moderator).exists()
