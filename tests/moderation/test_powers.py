import pytest
from django.contrib import admin as django_admin
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.urls import reverse

from accounts.models import HelpRequest, User
from games.models import ChatMessage, Move, Round, Table
from moderation.models import Action, Kind, Report
from moderation.services import roles
from moderation.services.logged_actions import Decision
from tests.support.staff import (
    list_of,
    make_admin,
    make_moderator,
    page_of,
    press,
    report_message,
    signed_in,
)
from tests.support.tables import in_play, play_move

POWERS = {
    *("view_user", "view_helprequest", "view_table", "view_seat", "view_report", "view_action"),
    *("dismiss", "hide", "warn", "mute", "unmute", "suspend", "lift", "rename"),
    *("pause", "resume", "close", "seat_bot"),
    *("view_club", "view_member", "close_club", "view_pad", "close_pad"),
    *("view_championship", "view_night", "view_sitting"),
}
FOR_ADMINS = ["deactivate", "reactivate", "sign_in_code", "decline_help"]
FOR_ADMINS += ["make_moderator", "make_admin", "make_player"]


def powers():
    return set(Group.objects.get(name="Moderators").permissions.values_list("codename", flat=True))


def buttons(user, row):
    rows = signed_in(user).get(page_of(row)).context["buttons"]
    return [kind for row in rows for kind, _ in row]


def test_the_group_has_exactly_its_powers_after_a_flush_or_an_update(transactional_db):
    call_command("flush", interactive=False)
    assert powers() == POWERS

    Group.objects.get().permissions.add(Permission.objects.get(codename="change_user"))
    call_command("migrate", verbosity=0)
    assert powers() == POWERS


def test_an_admin_makes_a_moderator_in_one_step_and_can_undo_it(admin, guest):
    press(admin, guest, "make_moderator")
    assert signed_in(guest).get(list_of(Report)).status_code == 200

    press(admin, guest, "make_player")
    assert signed_in(guest).get(list_of(Report)).status_code == 302
    assert not guest.groups.exists()


def test_an_admin_can_make_another_but_cannot_act_on_themselves(admin, guest):
    press(admin, guest, "make_admin")

    assert guest.is_superuser
    assert buttons(admin, admin) == []
    for button in ("make_player", "deactivate", "suspend"):
        assert press(admin, admin, button, period="a day").status_code == 403


def test_two_admins_cannot_each_demote_the_other(admin):
    second = make_admin("Second")
    as_signed_in = User.objects.get(pk=second.pk)
    roles.make_player(player=second, decision=Decision(admin, "One is enough."))

    with pytest.raises(PermissionDenied):
        roles.make_player(player=admin, decision=Decision(as_signed_in, "One is enough."))

    assert list(User.objects.filter(is_superuser=True)) == [admin]


def test_each_page_offers_a_moderator_only_what_they_may_do(moderator, report, table, guest):
    conduct = ["warn", "mute", "suspend", "rename"]

    assert buttons(moderator, report) == ["dismiss", "hide", *conduct]
    assert buttons(moderator, guest) == conduct
    assert buttons(moderator, table) == ["pause", "seat_bot", "close"]


@pytest.mark.parametrize("button", FOR_ADMINS)
def test_a_moderator_lacks_an_admins_buttons(moderator, guest, button):
    assert press(moderator, guest, button).status_code == 403
    assert not Action.objects.exists()


def test_a_moderator_cannot_act_on_staff(admin, moderator):
    for staff in (admin, moderator, make_moderator("Second")):
        assert buttons(moderator, staff) == []
        for button in ("warn", "mute", "suspend", "rename"):
            assert press(moderator, staff, button, period="a day", name="X").status_code == 403
    assert not Action.objects.exists()


def test_a_moderator_cannot_give_an_admins_seat_away(admin, moderator, guest):
    table = in_play(admin, guest)
    seat = table.seats.get(user=admin)

    page = press(moderator, table, "seat_bot", seat=seat.pk, level="easy", for_good="on").text

    assert "Only an admin can act on an admin" in page
    assert not table.seats.exclude(bot="").exists()


def test_a_report_about_staff_is_for_admins_alone(admin, moderator, host):
    report = report_message(in_play(host, moderator), by=host, about=moderator)

    for url in (reverse("admin:index"), list_of(Report), page_of(report)):
        assert "turnip" not in signed_in(moderator).get(url, follow=True).text
        assert "turnip" in signed_in(admin).get(url).text
    assert press(moderator, report, "dismiss").status_code == 404


def test_an_only_admin_can_dismiss_a_report_about_themselves(admin, host):
    report = report_message(in_play(host, admin), by=host, about=admin)

    assert buttons(admin, report) == ["dismiss"]
    press(admin, report, "dismiss")
    assert report.settled_at


def test_a_moderator_reads_no_address_chat_or_settings(moderator, guest):
    User.objects.filter(pk=guest.pk).update(email="guest@example.com")
    browser = signed_in(moderator)
    settings_page = reverse("admin:hosting_site_change", args=[1])

    assert "example.com" not in browser.get(page_of(guest)).text
    for url in (*map(list_of, (ChatMessage, Round, Move)), reverse("admin:accounts_user_add")):
        assert browser.get(url).status_code == 403
    assert browser.get(settings_page).status_code == 403
    assert browser.post(settings_page, {"name": "Mine"}).status_code == 403


def test_a_player_or_a_suspended_moderator_gets_nowhere(admin, moderator, outsider, guest):
    press(admin, moderator, "suspend", period="a day")

    assert press(outsider, guest, "warn").url.startswith(reverse("admin:login"))
    assert press(moderator, guest, "warn").status_code == 403
    assert not Action.objects.filter(kind=Kind.WARN).exists()


def test_staff_outside_the_group_have_no_powers(report, guest):
    staff = User.objects.create_user("Staff", is_staff=True)

    assert "Guest" not in signed_in(staff).get(reverse("admin:index")).text
    assert press(staff, guest, "warn").status_code == 403


def test_not_even_an_admin_edits_adds_or_deletes_a_row(admin, report, table, guest):
    play_move(table)
    press(admin, guest, "warn")
    HelpRequest.objects.create(user=guest)
    browser = signed_in(admin)

    for model in (User, Table, Round, Move, ChatMessage, Report, Action, HelpRequest):
        row = model.objects.latest("pk")
        assert browser.get(page_of(row)).status_code == 200
        assert browser.post(page_of(row), {"is_staff": "on"}).status_code == 403
        assert browser.post(page_of(row, "delete"), {"post": "yes"}).status_code == 403
        browser.post(list_of(model), {"action": "delete_selected", "_selected_action": row.pk})
        assert model.objects.filter(pk=row.pk).exists()
        if model is not User:
            assert browser.post(f"{list_of(model)}add/").status_code == 403


def test_only_these_models_are_in_the_admin():
    assert {model.__name__ for model in django_admin.site._registry} == {
        *("User", "HelpRequest", "Table", "Round", "Move", "ChatMessage"),
        *("Report", "Action", "Site", "Championship", "Club", "Night", "Pad", "Attempt"),
    }


def test_passwords_and_signing_out_go_through_the_account_pages(moderator):
    browser = signed_in(moderator)

    assert browser.post(reverse("admin:password_change")).url == reverse("account_change_password")
    assert browser.post(reverse("admin:logout")).url == reverse("account_logout")
