"""Where a daily table's later rounds get their seeds. `daily` is a higher app, and fills this."""

from collections.abc import Callable

seed_for: Callable[[int, int], str]  # Given the table's id and the round's number.
