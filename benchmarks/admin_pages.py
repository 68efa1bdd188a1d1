"""The rows that the admin's benchmark adds to a history of games, and the pages that it times."""

import statistics
import time
from collections.abc import Iterator
from datetime import timedelta

from django.contrib import admin
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import HelpRequest, User
from benchmarks import history
from clubs.models import Championship
from clubs.services import pads
from daily.models import Attempt, Deal
from games.models import ChatMessage, Round, Seat, Status, Table
from moderation.models import Action, Kind, Report
from tests.support.clubs import club_of
from tests.support.nights import lobby_of

RUNS = 5
# One player, every player, nobody, and an old table.
SEARCHES = ("player 123", "PLAYER", "nobody", "17")


def fill(tables: int) -> None:
    """A fifth as many players as tables, 12 messages a table, a report at every tenth, a club."""
    users = history.people(max(tables // 5, history.SEATS))
    history.fill(tables, users)
    now = timezone.now()
    seats = list(Seat.objects.select_related("user"))
    ChatMessage.objects.bulk_create(
        ChatMessage(table_id=seat.table_id, user=seat.user, text="Well played!")
        for seat in seats * 3
    )
    chat = [{"name": "Player 1", "text": "Well played!", "reported": n == 10} for n in range(16)]
    reports = Report.objects.bulk_create(
        Report(reporter=users[0], player=seat.user, player_name=seat.name, chat=chat)
        for seat in seats[::40]
    )
    Action.objects.bulk_create(
        Action(kind=Kind.WARN, by=users[0], player=report.player, report=report, reason="Be kind.")
        for report in reports * 5
    )
    HelpRequest.objects.bulk_create(HelpRequest(user=user) for user in users[::10])
    for remainder, moved_at in enumerate([now, now - timedelta(days=9)]):
        Table.objects.filter(pk__in=range(remainder, tables, 20)).update(
            status=Status.PLAYING, turn=0, moved_at=moved_at, turn_since=moved_at, ended_at=None
        )
    Seat.objects.filter(table__status=Status.PLAYING).update(ended_at=None)
    night, _ = lobby_of(users[0], 4)
    Championship.objects.create(night=night, name="Spring Cup")
    pads.open_pad(
        club_id=club_of(*users[:2]).pk, keeper=users[0], game="castelino", players=["Ann", "Vi"]
    )
    deal = Deal.objects.create(
        game="hand-and-foot", day=now.date(), options={}, size=4, level="steady", seeds=[]
    )
    Attempt.objects.create(deal=deal, user=users[0], started_at=now, time_zone="UTC", late=False)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def measure() -> None:
    client = Client()
    client.force_login(
        User.objects.get_or_create(username="Admin", is_staff=True, is_superuser=True)[0]
    )
    for model in admin.site._registry:
        print(f"{model._meta.verbose_name_plural}: {model.objects.count():,}")
    print(f"\n    ms  queries  page ({connection.vendor}, median of {RUNS})")
    for url in _pages():
        times = []
        for _ in range(RUNS):
            with CaptureQueriesContext(connection) as queries:
                began = time.perf_counter()
                status = client.get(url).status_code
                times.append(time.perf_counter() - began)
            assert status == 200, (url, status)
        print(f"{statistics.median(times) * 1000:6.0f}  {len(queries):7}  {url}", flush=True)


def _pages() -> Iterator[str]:
    yield reverse("admin:index")
    ids = {"round": Round.objects.earliest("pk").pk}
    for model, pages in admin.site._registry.items():
        if not pages.search_fields:
            continue
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        last_page = -(-model.objects.count() // pages.list_per_page)
        queries = [{}, {"p": last_page}, *({"q": words} for words in SEARCHES)]
        queries += [{field: ids.get(field, 17)} for field in pages.narrowed_by]
        queries += [{"o": pages.list_display.index(column)} for column in pages.sortable_by]
        for offered in pages.list_filter:
            choices = offered(None, {}, model, pages).lookup_choices
            queries += [{offered.parameter_name: value} for value, _ in choices]
        yield from (reverse(f"{name}_changelist", query=query) for query in queries)
        yield reverse(f"{name}_change", args=[model.objects.earliest("pk").pk])
