"""What the services announce, after the commit unless it says otherwise."""

from django.dispatch import Signal

# `before` and `after` (snapshots), and `entry` if the change was a move.
table_changed = Signal()
# `revisions`, by table id: tables that have ended were changed together, with no snapshot made.
ended_tables_changed = Signal()
# `user_id`: something that only this person's home page shows.
home_changed = Signal()
# `user_id` and `text`: a transient notice for this person's open pages.
nudged = Signal()
# `user_id`: this person has read some chat, or changed whose messages they read.
chat_read = Signal()
# `snapshot`, in the transaction that writes the game's results.
game_finished = Signal()
# `snapshot`, in the transaction of the last move at a daily table.
daily_finished = Signal()
# `old` and `new` (tables), in the transaction that opens the rematch.
rematch_opened = Signal()
# `seat` and `user`, in the transaction that gives them a seat in play. A receiver may refuse.
seat_taken_over = Signal()
