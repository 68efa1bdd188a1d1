"""Keeping away from another player."""

from django.core.exceptions import ValidationError

from accounts.models import Block, User


def block(*, by: User, blocked: User) -> None:
    if by == blocked:
        raise ValidationError("You cannot block yourself.")
    Block.objects.get_or_create(by=by, blocked=blocked)


def unblock(*, by: User, blocked: User) -> None:
    Block.objects.filter(by=by, blocked=blocked).delete()
