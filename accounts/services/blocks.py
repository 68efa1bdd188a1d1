"""Keeping away from another player."""

from django.db import transaction

from accounts import signals
from accounts.models import Block, User
from core.errors import Refused


@transaction.atomic
def block(*, by: User, blocked: User) -> None:
    if by == blocked:
        raise Refused("You cannot block yourself.")
    _, is_new = Block.objects.get_or_create(by=by, blocked=blocked)
    if is_new:
        signals.blocking.send(sender=None, by=by, blocked=blocked)


def unblock(*, by: User, blocked: User) -> None:
    Block.objects.filter(by=by, blocked=blocked).delete()
