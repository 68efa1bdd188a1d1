"""Who may do what, and to whom."""

from django.core.exceptions import PermissionDenied

from accounts.models import User
from moderation.models import Kind


def has_power(user: User, kind: Kind) -> bool:
    return user.is_staff and not user.refusal and user.has_perm(f"moderation.{kind}")


def why_not_on(by: User, player: User) -> str:
    """Why this moderator may not act on this person. Empty when they may."""
    if by == player:
        return "You cannot do that to your own account."
    if (player.is_staff or player.is_superuser) and not by.is_superuser:
        return "Only an admin can act on an admin or a moderator."
    return ""


def check(by: User, kind: Kind, player: User | None = None) -> None:
    if not has_power(by, kind):
        raise PermissionDenied("Only an admin can do that.")
    if player and (refusal := why_not_on(by, player)):
        raise PermissionDenied(refusal)
