"""Signals about a club's members, sent in the transaction that has locked the club."""

from django.dispatch import Signal

# `member`: has left, was removed, or has deleted their account.
member_left = Signal()
# `kept` and `dropped`: two places were one person. The scores and the account are now with `kept`.
members_merged = Signal()
# `user`: the roster has another name for them, or none. It is None for a place with no account.
member_renamed = Signal()
