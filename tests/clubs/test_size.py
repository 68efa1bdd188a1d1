from benchmarks import club as load
from clubs.services import stored_ratings


def test_a_clubs_pages_take_the_same_queries_whatever_its_size(db):
    def queries(**size):
        club = load.fill(**size)
        stored_ratings.catch_up(club)
        return {name: it.queries for name, it in load.measure(club, runs=1).items()}

    assert queries(members=8, games=6, tables=1) == queries(members=30, games=60, tables=3)
