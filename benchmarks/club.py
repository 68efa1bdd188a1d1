"""A large club with a long season, and how long its pages take."""

import statistics
import time
from datetime import timedelta
from random import Random
from typing import Any, NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from benchmarks import history
from clubs.models import Club, ClubGame, Result, Source
from clubs.services import pads, stored_ratings
from tests.support.clubs import club_of, club_table

RUNS = 9


class Cost(NamedTuple):
    ms: float
    processor_ms: float  # Of this process, so with SQLite's work and without PostgreSQL's.
    queries: int


def figures() -> dict[str, Any]:
    club = fill(members=200, games=5000, tables=25)
    began = time.perf_counter()
    stored_ratings.catch_up(club)
    rated = time.perf_counter() - began
    pages = measure(club)
    for name, it in pages.items():
        print(f"{it.ms:6.0f} ms {it.processor_ms:6.0f} ms working {it.queries:3} queries  {name}")
    return {
        "database": connection.vendor,
        "slowest_page_ms": round(max(it.ms for it in pages.values())),
        "most_processor_ms": round(max(it.processor_ms for it in pages.values())),
        "most_queries": max(it.queries for it in pages.values()),
        "rating_again_s": round(rated, 2),
    }


def fill(*, members: int, games: int, tables: int) -> Club:
    """Half the members have accounts. All games are in the open season, and none is rated yet.

    The organiser has played in every game, which is the worst case for a member's page.
    """
    users = history.people(members // 2, prefix=f"Member of {members}")
    club = club_of(*users, *(f"Regular {n}" for n in range(members - len(users))))
    for first in range(0, 4 * tables, 4):
        club_table(club, *users[first : first + 4])
    organiser, *others = club.members.order_by("pk")
    for first in range(0, 4 * tables, 4):
        seated = others[first : first + 4]
        pads.open_pad(club_id=club.pk, keeper=users[0], game="castelino", players=seated)
    season, now, dice = club.seasons.get(), timezone.now(), Random(1)
    played = ClubGame.objects.bulk_create(
        ClubGame(
            season=season,
            game="castelino" if n % 5 == 0 else "hand-and-foot",
            source=Source.PAD,
            source_id=club.pk * 10**6 + n,
            played_at=now - timedelta(hours=games - n),
        )
        for n in range(games)
    )
    results = []
    for game in played:
        four = dice.sample([organiser, *dice.sample(others, 3)], 4)
        is_solo = game.game == "castelino"
        totals = sorted(dice.sample(range(9000), 4), reverse=not is_solo)
        for seat, member in enumerate(four):
            side = seat if is_solo else seat % 2
            results.append(
                Result(game=game, member=member, side=side, total=totals[side], place=side + 1)
            )
    Result.objects.bulk_create(results)
    club.results_version += 1
    club.save()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return club


def measure(club: Club, runs: int = RUNS) -> dict[str, Cost]:
    """For each page, as its organiser sees it: the median in milliseconds, and the queries."""
    organiser, client, found = club.members.organisers().get(), Client(), {}
    client.force_login(organiser.user)
    client.get("/")
    for name, url in _pages(club).items():
        times, headers = [], {"HX-Request": "true"} if name == "club-tables" else {}
        for _ in range(runs):
            with CaptureQueriesContext(connection) as queries:
                began, worked = time.perf_counter(), time.process_time()
                status = client.get(url, headers=headers).status_code
                times.append((time.perf_counter() - began, time.process_time() - worked))
            assert status == 200, (url, status)
        ms, processor_ms = (statistics.median(it) * 1000 for it in zip(*times, strict=True))
        found[name] = Cost(ms, processor_ms, len(queries))
    return found


def _pages(club: Club) -> dict[str, str]:
    season, organiser = club.seasons.get(closed_at=None).pk, club.members.organisers().get().pk
    unclaimed = club.members.exclude(token="").latest("pk").pk
    whole = ("tables", "members", "slips", "invite", "settings", "standings", "leave")
    arguments = {
        **dict.fromkeys(["club", *(f"club-{name}" for name in whole)], ()),
        "club-member": (organiser,),
        "club-manage": (unclaimed,),
        "club-slip-qr": (unclaimed,),
        "club-games": (season,),
        "club-season-close": (season,),
        "club-season-csv": (season, "hand-and-foot"),
    }
    return {name: reverse(name, args=[club.pk, *its]) for name, its in arguments.items()}
