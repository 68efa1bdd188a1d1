import pytest

from tests.games.views.browsing import client_of, queries, url
from tests.support.tables import in_play, play_round


@pytest.mark.parametrize("game", ["hand-and-foot", "castelino"])
def test_the_page_takes_the_same_queries_however_long_the_game_has_run(host, guest, third, game):
    table = in_play(host, guest, third, game=game)
    client = client_of(host)
    client.get(url("table", table))
    play_round(table)
    early = queries(client, url("table", table))

    play_round(table)

    assert queries(client, url("table", table)) == early <= 13
