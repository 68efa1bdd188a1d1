"""What the services announce, always after the commit. `games.live` listens."""

from django.dispatch import Signal

# `before` and `after` (snapshots), and `entry` if the change was a move.
table_changed = Signal()
# `user_id`: something that only this person's home page shows.
home_changed = Signal()
# `user_id` and `text`: a passing word for this person's open pages.
nudged = Signal()
