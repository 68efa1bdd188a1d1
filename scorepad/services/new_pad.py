"""Opening a pad."""

from collections.abc import Sequence
from datetime import date
from typing import TypeVar

from django.db import transaction

from accounts.models import User
from core import form_keys
from core.errors import Refused
from games.catalogue import GAMES
from games.rules import glossary
from games.rules.game import AnyGame, InvalidOptions, Json
from games.services.account_lock import lock_account
from scorepad.models import Pad, Player

Who = TypeVar("Who")

MOST_PADS = 2000  # The most personal pads. A club has its own limit.


@transaction.atomic
def open_pad(
    *,
    keeper: User | None,
    game: str,
    names: Sequence[str],
    options: Json,
    words: glossary.Words | None = None,
    rules_name: str = "",
    name: str = "",
    first: int = 0,
    played_on: date | None = None,
    in_club: bool = False,
    key: str = "",
) -> Pad:
    """`names` go round the table; see `by_seat`. A `key` that the keeper has used gives its pad."""
    if game not in GAMES:
        raise Refused("There is no such game here.")
    card_game = GAMES[game]
    house_rules = _house_rules(card_game, options, len(names))
    if keeper:
        # The second of two taps waits for the first one's pad: here, or at its club's lock.
        if not in_club:
            lock_account(keeper)
        if same := form_keys.made_with(key, keeper.pads.all(), column="key"):
            return same
        if not in_club and keeper.pads.filter(in_club=False).count() >= MOST_PADS:
            raise Refused(f"You have {MOST_PADS:,} pads. Delete an old one to start another.")
    pad = Pad.objects.create(
        keeper=keeper,
        game=game,
        options=card_game.dump_options(house_rules),
        words=glossary.tidy(card_game, words),
        rules_name=rules_name,
        name=name,
        first=first % len(names),
        played_on=played_on,
        in_club=in_club,
        key=key,
    )
    Player.objects.bulk_create(Player(pad=pad, seat=at, name=it) for at, it in enumerate(names))
    return pad


def by_seat(game: str, options: Json, sides: Sequence[Sequence[Who]]) -> list[Who]:
    """The players of these sides in the order in which they sit."""
    count = sum(map(len, sides))
    seats = GAMES[game].sides(_house_rules(GAMES[game], options, count), count)
    if list(map(len, seats)) != list(map(len, sides)):
        raise Refused(f"By these rules {count} players make {len(seats)} equal sides.")
    seated = {
        seat: who
        for places, side in zip(seats, sides, strict=True)
        for seat, who in zip(places, side, strict=True)
    }
    return [seated[seat] for seat in range(count)]


def _house_rules(game: AnyGame, options: Json, seats: int) -> object:
    try:
        house_rules = game.load_options(options)
        game.check_seats(house_rules, seats)
    except InvalidOptions as error:
        raise Refused(str(error)) from error
    return house_rules
