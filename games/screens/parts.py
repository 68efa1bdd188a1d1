"""Pieces of the table that any game can be built from."""

from django.utils.safestring import SafeString

from games.rules.words import counted
from games.screens.cards import BACK, GAP
from games.screens.partials import remembered

WIDEST_FAN = 7

_backs = remembered("games/table/_backs.html")
_heap = remembered("games/table/_heap.html")
_target_button = remembered("games/table/_target_button.html")


def stock(size: int, *, seated: bool) -> SafeString:
    top = BACK if size else GAP
    return heap("stock", top, "Stock", counted(size, "card"), seated=seated, size=size)


def heap(
    target: str, top: str, title: str, note: str, *, seated: bool, size: int | None = None
) -> SafeString:
    """Draw the stock or the discard pile. Only someone with a seat can tap it."""
    return _heap(target=target, top=top, title=title, note=note, seated=seated, size=size)


def backs(size: int) -> SafeString:
    """Draw a hand face down, as the others see it."""
    return _backs(cards=range(min(size, WIDEST_FAN)))


def target_button(target: str, label: str) -> SafeString:
    return _target_button(target=target, label=label)
