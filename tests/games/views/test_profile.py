from games.services import chat, seating
from games.storage import store
from games.views import profile
from tests.games.views.pages import client_of, queries, read, url, words
from tests.support.tables import in_play, play_game, waiting_room


def finished(*players, seed=1, **settings):
    table = in_play(*players, seed=seed, **{"options": {"rounds": 2}, **settings})
    play_game(table)
    return table


def career(viewer, player, game="castelino"):
    careers = client_of(viewer).get(url("profile", player)).context["careers"]
    return next(it for it in careers if it.game.key == game)


def test_a_new_players_profile_is_empty_and_offers_no_block(host):
    page = read(host, "profile", host)

    assert page.count("No finished game yet") == 2
    assert "Block" not in page


def test_wins_rounds_won_and_head_to_head_add_up(host, guest):
    games = [store.load(finished(host, guest, "easy", seed=seed).pk) for seed in range(4)]
    in_play(host, guest)

    found = career(host, host)

    assert found.played == 4
    assert found.won == sum(game.totals[0] == min(game.totals) for game in games)
    rounds = [done.details for game in games for done in game.finished]
    assert found.rounds_won == sum((it["ending"], it["seat"]) == ("declared", 0) for it in rounds)
    (rival,) = found.head_to_head
    assert (rival.name, rival.games) == ("Guest", 4)
    assert rival.ahead == sum(game.totals[0] < game.totals[1] for game in games)
    assert rival.behind == sum(game.totals[0] > game.totals[1] for game in games)


def test_a_partner_is_no_rival_and_shares_the_best_round(host, guest, third):
    quick = {"teams": 2, "melts": [0], "stack_size": 7, "red_needed": 0, "black_needed": 0}
    table = finished(guest, host, "easy", third, game="hand-and-foot", options=quick)

    found = career(third, third, "hand-and-foot")

    assert [rival.name for rival in found.head_to_head] == ["Guest"]
    assert found.best_round == store.load(table.pk).totals[1]


def test_another_players_profile_leaves_out_the_private_tables_that_you_were_not_at(
    host, guest, third
):
    shared, private = finished(host, guest), finished(host, third)
    page = client_of(guest).get(url("profile", host))
    assert "Third" not in page.text
    assert career(guest, host).played == 1

    listed = finished(host, third, listed=True)
    page = client_of(guest).get(url("profile", host))

    assert [it.own.table for it in page.context["history"]] == [listed, shared]
    assert [rival.name for rival in career(guest, host).head_to_head] == ["Guest"]
    links = [url("table-scores", table) in page.text for table in (shared, private, listed)]
    assert links == [True, False, False]


def test_a_stranger_has_no_profile_until_they_are_at_a_listed_table(host, outsider):
    waiting_room(host, size=2)
    for user_id in (host.pk, 999_999, 10**30):
        assert client_of(outsider).get(url("profile", user_id)).status_code == 404

    waiting_room(host, size=2, listed=True)

    page = read(outsider, "profile", host)
    assert "Block Host" in page
    assert "Report" not in page


def test_someone_who_spoke_and_left_can_still_be_blocked_and_reported(host, guest):
    table = waiting_room(host, guest)
    chat.say(table_id=table.pk, user=guest, text="Rude")
    seating.leave(table_id=table.pk, user=guest)
    client = client_of(host)

    assert url("report-player", guest) in client.get(url("profile", guest)).text
    assert client.get(url("report-player", guest)).status_code == 200
    client.post(url("block", guest))
    assert "Unblock Guest" in read(host, "profile", guest)


def test_history_is_paged_and_a_long_one_takes_no_more_queries(host, guest, monkeypatch):
    monkeypatch.setattr(profile, "GAMES_A_PAGE", 2)
    client, oldest = client_of(host), finished(host, guest)
    client.get("/")
    few = queries(client, url("profile", host))
    for _ in range(2):
        finished(host, guest)

    assert queries(client, url("profile", host)) == few
    assert "Page 1 of 2" in read(host, "profile", host, page="junk")
    last = client.get(url("profile", host), {"page": 99})
    assert "Page 2 of 2" in words(last)
    assert [it.own.table for it in last.context["history"]] == [oldest]
