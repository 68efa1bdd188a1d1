from accounts.services import blocks
from games.catalogue import GAMES
from games.models import Invitation, Status, Table
from games.presenters import lobby
from games.services import absence, double_taps, guests, seating, tables
from hosting.models import Site
from tests.games.views.pages import HTMX, client_of, queries, read, url, words
from tests.support.markup import parsed
from tests.support.tables import in_play, play_game, play_move, waiting_room


def listed_under(user, heading):
    return [it.table.pk for it in client_of(user).get("/").context[heading]]


def test_a_visitor_is_welcomed_and_offered_sign_up_only_where_it_is_open(client, db):
    assert "Sign up" in words(client.get("/"))

    Site(sign_up="invitation", pk=1).save()

    assert "Sign up" not in words(client.get("/"))


def test_a_refresh_after_signing_out_loads_the_page_again(client, db):
    assert client.get("/", headers=HTMX)["HX-Refresh"] == "true"


def test_a_new_player_sees_how_to_start(host):
    page = read(host, "home")

    assert page.count("Play now Hand and Foot") == page.count("Play now Castelino") == 1


def sections(user):
    found = parsed(client_of(user).get("/").text).select("#home section:has(> :not([hidden]))")
    return [it["id"] for it in found]


def test_home_draws_nothing_empty_and_teaches_only_until_one_has_played(host):
    assert sections(host) == ["start", "teach-me", "daily", "by-code"]

    in_play(host, "easy")

    assert sections(host) == ["your-games", "daily", "start", "by-code"]
    assert "/learn/" not in client_of(host).get("/").text


def test_a_game_against_bots_is_listed_without_calling_its_player(host):
    table = in_play(host, "easy")

    assert listed_under(host, "other_games") == [table.pk]
    assert "your turn" not in read(host, "home").lower()


def test_the_last_result_lists_the_winner_first(host, guest):
    table = in_play(host, guest, "easy", options={"rounds": 1})
    play_game(table)

    lines = parsed(client_of(host).get("/").text).select("#last-result .line > :last-child")

    assert [int(it.text) for it in lines] == sorted(table.results.values_list("total", flat=True))


def test_what_is_ones_own_comes_first(host, guest):
    play_game(in_play(host, guest, options={"rounds": 1}))
    waiting_room(guest, size=3, listed=True)
    in_play(guest, host)
    guests.invite(table_id=waiting_room(guest, size=2).pk, user=guest, guest=host)
    in_play(host, guest)

    page = read(host, "home")

    own = ["your-turn", "invitations", "your-games", "last-result"]
    assert sections(host) == [*own, "daily", "start", "by-code", "open-tables"]
    assert page.startswith("Your turn · Kitchen Table")
    assert "Round 1 of 5 · Guest to play" in page


def test_it_is_not_your_turn_while_paused_or_while_a_bot_stands_in(host, guest):
    paused, covered, mine = (in_play(host, guest) for _ in range(3))
    absence.pause(table_id=paused.pk, user=guest)
    absence.hand_to_bot(table_id=covered.pk, user=host)

    assert listed_under(host, "your_turn") == [mine.pk]
    assert listed_under(guest, "your_turn") == []


def test_open_tables_are_listed_ones_with_a_seat_to_take_or_open_to_watch(host, guest, outsider):
    watchable = in_play(host, guest, listed=True, spectators=True)
    vacated = in_play(host, guest, listed=True)
    seating.leave(table_id=vacated.pk, user=guest)
    with_room = waiting_room(host, size=3, listed=True)
    waiting_room(host, guest, listed=True)
    waiting_room(host, size=3)
    in_play(host, guest, listed=True)

    assert listed_under(outsider, "open_tables") == [with_room.pk, vacated.pk, watchable.pk]
    assert listed_under(host, "open_tables") == []
    assert with_room.token not in client_of(outsider).get("/").text


def test_a_block_hides_open_tables_in_both_directions(host, guest):
    waiting_room(host, size=3, listed=True)
    waiting_room(guest, size=3, listed=True)

    blocks.block(by=host, blocked=guest)

    assert listed_under(host, "open_tables") == listed_under(guest, "open_tables") == []


def test_home_takes_the_same_queries_however_many_tables_there_are(host, guest):
    def one_of_each():
        play_game(in_play(host, guest, options={"rounds": 1}))
        in_play(host, guest)
        in_play(guest, host)
        waiting_room(guest, size=3, listed=True)
        guests.invite(table_id=waiting_room(guest, size=2).pk, user=guest, guest=host)

    client = client_of(host)
    one_of_each()
    client.get("/")
    few = queries(client, "/")
    for _ in range(3):
        one_of_each()

    assert queries(client, "/") == few <= 13


def test_play_now_deals_a_game_and_a_double_tap_deals_only_one(host):
    client = client_of(host)

    key = parsed(client.get("/").text).select_one(".play-now [name=key]")["value"]
    fields = {"game": "castelino", "key": key}
    first, second = (client.post(url("play-now"), fields) for _ in range(2))

    table = Table.objects.get()
    assert table.status == Status.PLAYING
    assert first.url == second.url == table.get_absolute_url()


def test_play_now_deals_another_for_the_other_game_or_after_a_move_or_with_no_key(host):
    played = in_play(host, "steady")
    Table.objects.update(form_key="k")
    assert double_taps.play_now(user=host, game="castelino", form_key="k") == played
    play_move(played)

    double_taps.play_now(user=host, game="castelino", form_key="k")
    for game in GAMES:
        client_of(host).post(url("play-now"), {"game": game, "key": "k"})
    for _ in range(2):
        client_of(host).post(url("play-now"), {"game": "castelino"})

    assert Table.objects.count() == 4 + len(GAMES)


def test_play_now_says_why_not(host, settings):
    client = client_of(host)
    page = client.post(url("play-now"), {"game": "chess\0"}, follow=True)
    assert "no such game" in words(page)

    settings.TABLES_A_USER = 1
    waiting_room(host, size=2)
    page = client.post(url("play-now"), {"game": "castelino"}, follow=True)
    assert "Finish or leave one first" in words(page)


def test_an_invitation_can_be_declined_twice(host, guest):
    in_play(host, guest)
    table = waiting_room(host, size=2)
    guests.invite(table_id=table.pk, user=host, guest=guest)

    for _ in range(2):
        assert client_of(guest).post(url("table-decline", table)).url == "/"

    assert not Invitation.objects.exists()


def test_the_latest_games_to_end_are_listed_and_a_cancelled_room_is_not(host, guest):
    games = [in_play(host, guest, options={"rounds": 1}) for _ in range(lobby.FINISHED_SHOWN + 1)]
    for table in reversed(games):
        play_game(table)
    tables.cancel(table_id=waiting_room(host, size=2).pk, user=host)

    assert listed_under(host, "your_turn") == listed_under(host, "other_games") == []
    assert listed_under(host, "finished") == [table.pk for table in games[: lobby.FINISHED_SHOWN]]
