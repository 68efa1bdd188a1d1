"""Asking an admin for help signing in."""

from django.utils import timezone

from accounts.models import HelpRequest, User


def ask(*, user: User, message: str) -> None:
    """Ask for help. Asking again updates the open request."""
    changes = {"message": message} if message else {}
    HelpRequest.objects.update_or_create(user=user, settled_at=None, defaults=changes)


def settle(*, user: User) -> None:
    HelpRequest.objects.open().filter(user=user).update(settled_at=timezone.now())
