"""Who is looking at which table, and how many sockets each person has open.

It lives in the cache, which every process shares. Each process renews its own entries, so those of
a killed one expire. With the cache down, nobody is here and nobody is refused.
"""

from collections.abc import Collection

from django.conf import settings
from django.core.cache import cache

from core.errors import Refused

LIFETIME = 30

Look = tuple[int, int]  # A table and a user.
Slot = tuple[int, int]  # A user and the number of one of their sockets.


def is_here(table_id: int, user_id: int) -> bool:
    return bool(here([(table_id, user_id)]))


def at_table(table_id: int, user_ids: Collection[int]) -> set[int]:
    return {user_id for _, user_id in here([(table_id, user_id) for user_id in user_ids])}


def has_a_page_open(user_id: int) -> bool:
    slots = [(user_id, number) for number in range(settings.SOCKETS_A_USER)]
    return bool(cache.get_many(_keys((), slots)))


def here(looks: Collection[Look]) -> set[Look]:
    keys = {_look_key(look): look for look in looks}
    return {keys[key] for key in cache.get_many(keys)}


def renew(looks: Collection[Look], slots: Collection[Slot] = ()) -> None:
    cache.set_many(dict.fromkeys(_keys(looks, slots), 1), LIFETIME)


def drop(looks: Collection[Look], slots: Collection[Slot] = ()) -> None:
    cache.delete_many(_keys(looks, slots))


def take_slot(user_id: int) -> Slot:
    for number in range(settings.SOCKETS_A_USER):
        if cache.add(_slot_key((user_id, number)), 1, LIFETIME):
            return user_id, number
    raise Refused(
        f"You have {settings.SOCKETS_A_USER} pages of this site open, which is the most allowed."
        " Close some of them."
    )


def _keys(looks: Collection[Look], slots: Collection[Slot]) -> list[str]:
    return [*map(_look_key, looks), *map(_slot_key, slots)]


def _look_key(look: Look) -> str:
    return f"here:{look[0]}:{look[1]}"


def _slot_key(slot: Slot) -> str:
    return f"socket:{slot[0]}:{slot[1]}"
