"""What a player's download holds of their clubs."""

from accounts.models import User
from clubs.models import MailConsent, Member, Rating, Result
from clubs.services import stored_ratings
from games.rules.game import Json

# Each key of an exported result, and its database column.
_RESULT = {
    "season": "game__season__name",
    "game": "game__game",
    "source": "game__source",
    "played_at": "game__played_at",
    "total": "total",
    "place": "place",
    "void_reason": "game__void_reason",
    "unopposed": "game__unopposed",
    "shortened": "game__shortened",
}


def export(*, user: User) -> Json:
    """The person's own places and scores, and nothing of the other members."""
    places = user.memberships.select_related("club").order_by("pk")
    return {"clubs": [_export_place(place) for place in places]}


def _export_place(place: Member) -> Json:
    stored_ratings.catch_up(place.club)
    # Named columns only: a season's row holds every member's final standings.
    results = (
        Result.objects.filter(member=place)
        .order_by("game__played_at", "pk")
        .values_list(*_RESULT.values())
    )
    return {
        "club": place.club.name,
        "name": place.name,
        "phone": place.phone,
        "email": place.email,
        "agreed_to_mail": MailConsent.objects.filter(member=place, agreed=True).exists(),
        "messages": list(place.announcements.exclude(text="").values("sent_at", "text")),
        "organiser": place.is_organiser,
        "joined_at": place.claimed_at,
        "left_at": place.left_at,
        "ratings": list(Rating.objects.filter(member=place).values("game", "mu", "sigma")),
        "results": [dict(zip(_RESULT, row, strict=True)) for row in results],
    }
