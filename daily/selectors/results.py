"""Other people's attempts. Who has played is open; how they did is for those who have finished."""

from collections import defaultdict
from datetime import date

from django.db.models import QuerySet

from accounts.models import User
from daily.models import Attempt, AttemptQuerySet
from daily.selectors import people
from games.models import Move
from games.rules.game import Json


def open_to(user: User, among: QuerySet[User] | None = None) -> AttemptQuerySet:
    """The finished attempts of this person's people, at deals that this person has finished."""
    done = Attempt.objects.finished().filter(user=user).values("deal")
    among = people.of(user) if among is None else among
    return Attempt.objects.finished().filter(deal__in=done, user__in=among)


def who_played(among: QuerySet[User], game: str, days: list[date]) -> list[tuple[date, int, str]]:
    """The date, and the player's id and name, for each finished attempt. No score."""
    rows = Attempt.objects.finished().filter(deal__game=game, deal__day__in=days, user__in=among)
    columns = ("deal__day", "user", "user__username")
    return list(rows.order_by("finished_at", "pk").values_list(*columns))


def moves_at(table_id: int) -> list[list[Json]]:
    """By round."""
    rounds = defaultdict(list)
    moves = Move.objects.filter(round__table=table_id).order_by("round__number", "number")
    for number, move in moves.values_list("round__number", "data"):
        rounds[number].append(move)
    return list(rounds.values())
