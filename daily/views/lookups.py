"""What an address names."""

from datetime import date

from django.http import Http404
from django.utils import timezone

from games.catalogue import GAMES
from games.rules.game import AnyGame

YEARS = range(2000, 3000)  # Far from the ends of `date`, where a week's arithmetic would overflow.


def game_named(key: str) -> AnyGame:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def day_named(text: str) -> date:
    """With no text, today."""
    try:
        day = date.fromisoformat(text) if text else timezone.localdate()
    except ValueError:
        raise Http404 from None
    if day.year not in YEARS:
        raise Http404
    return day
