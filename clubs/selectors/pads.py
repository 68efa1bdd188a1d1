"""What clubs know about score pads. This module is `scorepad.club_directory.clubs`."""

from django.db.models import Q

from accounts.models import User
from clubs.models import Club, ClubPad, Member, Night, Season, Source
from scorepad.club_directory import Rights
from scorepad.models import Pad


def rights_of(user: User) -> Rights:
    """Members read a club's pads. Its organisers edit them, and so does a keeper while a member.

    Once a pad has counted, its keeper cannot delete it, even by playing on first. Nor can they
    delete a championship's, which would spare them a loss.
    """
    places = Member.objects.current().filter(user=user)
    readable = ClubPad.objects.filter(club__in=places.values("club"))
    organises = Q(club__in=places.organisers().values("club"))
    editable = readable.filter(organises | Q(pad__keeper=user), club__closed_at=None)
    is_casual = Q(pad__of_night__sitting__night__championship=None)
    deletable = editable.filter(organises | Q(is_casual, pad__finished_at=None, reopened=False))
    return Rights(readable.values("pad"), editable.values("pad"), deletable.values("pad"))


def club_of(pad: Pad) -> Club | None:
    return Club.objects.filter(pads__pad=pad).first()


def closed_season_of(pad: Pad) -> Season | None:
    """The season that the pad's game was recorded in, if that has been closed."""
    closed = Season.objects.exclude(closed_at=None).only("name")
    return closed.filter(games__source=Source.PAD, games__source_id=pad.pk).first()


def lobby_of(pad: Pad) -> str:
    """The path of the lobby of the pad's night, while that night is on."""
    night = Night.objects.filter(sittings__tables__pad=pad).select_related("club").first()
    return night.get_absolute_url() if night and night.is_open else ""
