"""A week's matchpoints. Only deals that the reader has finished count, or the totals would tell."""

from bisect import bisect_right
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from clubs.models import Club
from core import person_names
from daily import matchpoints
from daily.models import path_of
from daily.selectors import people, results
from games.rules.game import AnyGame

WEEK = timedelta(days=7)


def contents(user: User, game: AnyGame, within: date, club: Club | None) -> dict[str, Any]:
    monday = within - timedelta(days=within.weekday())
    week = [monday + timedelta(days=number) for number in range(7)]
    among = people.in_club(user, club) if club else people.of(user)
    played = results.who_played(among, game.key, week)
    names = {user_id: name for _, user_id, name in played}
    if club:
        roster = club.members.filter(left_at=None).values_list("user", "name")
        names |= {user_id: name for user_id, name in roster if user_id in names}

    cells = {(user_id, day): ("played", "") for day, user_id, _ in played}
    leads: dict[date, dict[int, int]] = defaultdict(dict)
    shown = results.open_to(user, among).filter(deal__game=game.key, deal__day__in=week)
    for day, user_id, lead, late in shown.values_list("deal__day", "user", "lead", "late"):
        assert lead is not None
        if late:
            cells[user_id, day] = ("late", "")
        else:
            leads[day][user_id] = lead
    totals = dict.fromkeys(names, 0.0)
    for day, on_the_day in leads.items():
        for user_id, won in matchpoints.on_a_deal(on_the_day).items():
            cells[user_id, day] = ("scored", matchpoints.written(won))
            totals[user_id] = totals.get(user_id, 0) + won  # They may have only just finished.

    ordered = sorted(totals.values())
    return {
        "game": game,
        "club": club,
        "monday": monday,
        "days": [(day, path_of(game.key, day)) for day in week],
        "earlier": monday - WEEK,
        "later": monday + WEEK if monday + WEEK <= timezone.localdate() else None,
        "has_hidden": ("played", "") in cells.values(),
        "rows": [
            {
                "is_own": it == user.pk,
                "name": names[it],
                "place": 1 + len(ordered) - bisect_right(ordered, totals[it]),
                "total": matchpoints.written(totals[it]),
                "cells": [cells.get((it, day), ("", "")) for day in week],
            }
            for it in sorted(names, key=lambda it: (-totals[it], person_names.order(names[it])))
        ],
    }
