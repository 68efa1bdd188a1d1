"""The access helpers of every view of a pad. To an outsider a pad does not exist."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from accounts.http import SignedInRequest
from accounts.models import User
from scorepad import access
from scorepad.models import Pad


def as_reader(request: SignedInRequest, pad_id: int) -> Pad:
    return get_object_or_404(access.readable(request.user), pk=pad_id)


def as_editor(request: SignedInRequest, pad_id: int) -> Pad:
    pad = as_reader(request, pad_id)
    if not access.may_edit(request.user, pad):
        raise PermissionDenied("Only its keeper and its club's organisers can change a pad.")
    return pad


def kept_as(user: User, pad: Pad) -> str:
    """Names a person's unsent rounds on a device. After a restore, a pad's id may be used again."""
    return f"pad:{user.pk}:{pad.pk}:{int(pad.created_at.timestamp())}"


def followed(token: str) -> Pad | None:
    """The pad behind a follow link. Closing a club disables its pads' links too."""
    pad = Pad.objects.filter(token=token, closed_at=None).first()
    club = access.club_of(pad) if pad else None
    return None if club and club.closed_reason else pad
