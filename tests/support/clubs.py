"""Setting clubs up, and giving them games."""

import itertools

from clubs.models import Source
from clubs.services import admission, clubs, results, tables
from games.services import seating
from games.services import tables as any_tables
from tests.support.tables import seeded

_pads = itertools.count(1_000_000)


def club_of(organiser, *people, name="Tuesday Club", time_zone="UTC"):
    """A person is a user, or the name of someone who has no account."""
    club = clubs.start(user=organiser, name=name, time_zone=time_zone)
    for person in people:
        enrol(club, person)
    return club


def enrol(club, person):
    if isinstance(person, str):
        return club.members.create(name=person)
    return admission.enrol(club, person)


def place_of(club, person):
    """The `Member` for a user or a name."""
    return club.members.get(**{"name" if isinstance(person, str) else "user": person})


def scored(club, *sides, game="hand-and-foot", pad=None, played_at=None, shortened=False):
    """`scored(club, (["Ann", host], 900), (["Cy", "Di"], 400))`. Unknown names are guests."""
    ids = dict(club.members.values_list("name", "pk"))

    def player(it):
        return ids.get(it, it) if isinstance(it, str) else place_of(club, it).pk

    return results.record(
        club_id=club.pk,
        source=Source.PAD,
        source_id=pad or next(_pads),
        game=game,
        sides=[results.Side([player(it) for it in players], total) for players, total in sides],
        played_at=played_at,
        shortened=shortened,
    )


def club_table(club, *players, game="castelino", size=None, start=True, seed=1):
    """Hosted by the first player. A player is a user, or a bot's level."""
    host, *others = players
    table = tables.open_table(club_id=club.pk, host=host, game=game, size=size or len(players))
    for player in others:
        if isinstance(player, str):
            seating.add_bot(table_id=table.pk, user=host, level=player)
        else:
            seating.join(table_id=table.pk, user=player)
    if start:
        with seeded(seed):
            any_tables.start(table_id=table.pk, user=host)
    table.refresh_from_db()
    return table
