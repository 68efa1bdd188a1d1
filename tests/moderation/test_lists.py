from datetime import timedelta

import pytest
from django.contrib import admin as django_admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import HelpRequest, User
from accounts.services import help_requests
from clubs.models import Club
from games.models import ChatMessage, Move, Round, Table
from games.services import absence, chat
from moderation.models import Action, Report
from scorepad.models import Pad
from tests.support.clubs import club_of
from tests.support.markup import parsed
from tests.support.pads import pad_of
from tests.support.staff import list_of, page_of, press, report_message, signed_in
from tests.support.tables import in_play, play_move, register, waiting_room

LISTS = (User, HelpRequest, Table, Round, Move, ChatMessage, Report, Action, Pad)


def an_evening(admin, name):
    """One or more rows for every list."""
    first, second = register(name), register(f"Other {User.objects.count()}")
    table = in_play(first, second, "easy")
    play_move(table)
    press(admin, report_message(table, by=second, about=first), "hide")
    report_message(table, by=second, about=first)
    help_requests.ask(user=first, message="New tablet.")
    pad_of(first)
    return table


def found(user, model, **query):
    return list(signed_in(user).get(list_of(model, **query)).context["cl"].result_list)


def last_moved(table, **ago):
    then = timezone.now() - timedelta(**ago)
    Table.objects.filter(pk=table.pk).update(moved_at=then, turn_since=then, due_at=None)
    return table


def test_more_rows_take_no_more_queries(admin):
    browser = signed_in(admin)
    urls = [reverse("admin:index"), *map(list_of, LISTS)]
    urls += [list_of(model, q="north") for model in LISTS]

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert browser.get(url).status_code == 200
        return len(made)

    an_evening(admin, "North")
    last_moved(an_evening(admin, "North East"), days=9)
    few = {url: queries(url) for url in urls}
    for number in range(2):
        an_evening(admin, f"North {number}")
        last_moved(an_evening(admin, f"North West {number}"), days=9)

    assert {url: queries(url) for url in urls} == few


def test_every_list_finds_a_name_whatever_its_case_or_script(admin):
    an_evening(admin, "Бабушка O’Neil")

    for model in LISTS:
        assert found(admin, model, q="  БАБУШКА   o'n"), model
        assert not found(admin, model, q="дедушка"), model


def test_a_tables_number_finds_it_and_what_happened_at_it(admin):
    an_evening(admin, "North")
    table = an_evening(admin, "South")
    words = f"Table #{table.pk}"

    assert found(admin, Table, q=words) == [table]
    assert found(admin, Round, q=words) == list(table.rounds.all())
    assert found(admin, Move, q=words) == list(table.rounds.get().moves.all())
    assert set(found(admin, ChatMessage, q=words)) == set(table.messages.all())


def test_every_filter_and_order_that_a_list_offers_works(admin):
    table = an_evening(admin, "North")
    browser = signed_in(admin)

    for model in LISTS:
        pages = django_admin.site.get_model_admin(model)
        queries = [{field: table.pk} for field in pages.narrowed_by]
        queries += [{"o": f"-{pages.list_display.index(column)}"} for column in pages.sortable_by]
        for offered in pages.list_filter:
            choices = offered(None, {}, model, pages).lookup_choices
            queries += [{offered.parameter_name: value} for value, _ in choices[:7]]
        for query in queries:
            assert browser.get(list_of(model, **query)).status_code == 200, (model, query)


@pytest.mark.parametrize("junk", ["\0", "9" * 30, "x" * 5000, "%", "²"])
def test_junk_in_an_address_is_no_fault(admin, table, junk):
    browser = signed_in(admin)

    assert browser.get(list_of(Table, q=junk)).status_code == 200
    assert found(admin, Table, state=junk) == []
    assert browser.get(list_of(Table, seats__user=junk)).status_code == 400
    assert browser.get(reverse("admin:games_table_change", args=[junk])).status_code == 302


def test_pages_follow_on_from_each_other(admin):
    User.objects.bulk_create(User(username=f"Player {number}") for number in range(60))

    assert found(admin, User) + found(admin, User, p=2) == list(User.objects.order_by("-pk"))


def test_the_queue_shows_each_report_in_its_context_with_the_open_ones_first(
    moderator, table, host, guest
):
    settled = report_message(table, by=host, about=guest, text="Hmph.")
    press(moderator, settled, "dismiss")
    chat.say(table_id=table.pk, user=host, text="Nice <i>try</i>.")
    waiting = report_message(table, by=host, about=guest)

    assert found(moderator, Report) == [waiting, settled]
    for url in (list_of(Report), page_of(waiting)):
        page = parsed(signed_in(moderator).get(url).text)
        marked = page.find("mark")
        assert "You play like a turnip." in marked.text
        assert any("Nice <i>try</i>." in it for it in marked.find_all_previous(string=True))
    assert page_of(waiting) in signed_in(moderator).get(page_of(settled)).text


def test_the_overview_shows_what_needs_someone(moderator, report, table, third):
    help_requests.ask(user=third, message="New tablet.")

    page = signed_in(moderator).get(reverse("admin:index"))

    assert (page.context["live"].rows, page.context["stuck"].rows) == ([table], [])
    for shown in (page_of(report), page_of(table), page_of(third), "New tablet."):
        assert shown in page.text
    assert reverse("account_invitations") not in page.text


def test_a_table_is_stuck_when_work_is_overdue_or_nobody_has_moved_for_days(admin, host, guest):
    idle = last_moved(in_play(host, guest), days=4)
    overdue = in_play(host, guest)
    Table.objects.filter(pk=overdue.pk).update(due_at=timezone.now() - timedelta(minutes=6))
    failing = in_play(host, "easy")
    play_move(failing)
    last_moved(failing, minutes=6)

    stuck = dict(signed_in(admin).get(reverse("admin:index")).context["stuck"].rows)

    assert stuck == {
        idle: "Waiting for Host.",
        overdue: "Its work is overdue. Is the worker running?",
        failing: "A bot has failed to move. See the server's log.",
    }
    assert set(found(admin, Table, state="stuck")) == set(stuck)


def test_a_slow_clock_a_pause_or_a_waiting_room_is_not_stuck(admin, host, guest):
    last_moved(in_play(host, guest), days=2)
    last_moved(in_play(host, guest, pace=7 * 24 * 3600), days=4)
    last_moved(waiting_room(host, guest), days=9)
    paused = in_play(host, guest)
    absence.pause(table_id=paused.pk, user=host)
    last_moved(paused, days=9)

    assert found(admin, Table, state="stuck") == []
    assert found(admin, Table, state="paused") == [paused]


def test_a_clubs_page_shows_its_tables_names_and_who_stays_at_one(admin, host):
    club = club_of(host, "Ann")
    Club.objects.update(table_names=["Window", "Urn"])
    club.members.filter(name="Ann").update(stays_at=2)

    page = parsed(signed_in(admin).get(page_of(club)).text)

    assert "Window, Urn" in page.select_one(".field-names_of_tables").text
    assert [it.text.strip() for it in page.select(".rows td")].count("Urn") == 1
