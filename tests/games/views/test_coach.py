import pytest

from games.coach.verdicts import Review
from games.models import CoachReview, Purpose, Table
from games.presenters.coach_page import Finding
from games.selectors import history
from games.services import guests, move_gate, seating
from games.storage import store
from tests.games.views.pages import HTMX, client_of, read, url, words
from tests.support.coach_reviews import ever_worse, judged_by, reviewed, work_out
from tests.support.markup import parsed, text_of
from tests.support.tables import (
    in_play,
    play_game,
    play_move,
    play_round,
    seeded,
    state_after,
    state_of,
)


@pytest.fixture
def table(host, guest):
    """In its second round."""
    table = in_play(host, guest, spectators=True, options={"rounds": 2})
    with seeded(2):
        play_round(table)
    return table


@pytest.fixture
def own(table, host):
    """The host's moves in the first round, which has been reviewed."""
    with judged_by(ever_worse):
        reviewed(host, table)
    moves = sorted(history.own_moves(table.rounds.first(), host.pk))
    assert len(moves) > 4
    return moves


def press(client, path, label):
    """Open a page, and send the form of its first button with this label."""
    page = parsed(client.get(path).text)
    button = next(it for it in page.select("button:not([disabled])") if text_of(it) == label)
    form = page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
    fields = {it["name"]: it["value"] for it in [*form.select("input"), button] if it.get("name")}
    return client.post(button.get("formaction", form["action"]), fields, follow=True)


def path_of(response):
    return response.request["PATH_INFO"]


def test_the_coach_is_offered_wherever_a_player_meets_a_finished_round(table, host):
    client = client_of(host)
    for path in (url("table", table), url("table-scores", table), url("round-review", table, 0)):
        assert path_of(press(client, path, "Ask the coach")) == url("round-coach", table, 0)

    play_game(table)
    move_gate.dismiss_result(table_id=table.pk, user_id=host.pk, number=1)

    for path in (url("table", table), url("profile", host)):
        assert path_of(press(client, path, "Ask the coach")) == url("round-coach", table, 1)
    assert CoachReview.objects.count() == 2


def test_the_page_waits_with_or_without_javascript_and_looking_asks_nothing(table, host):
    client, path = client_of(host), url("round-coach", table, 0)
    client.get(path)
    assert not CoachReview.objects.exists()

    waiting = press(client, path, "Ask the coach")

    assert parsed(waiting.text).select_one("#coach noscript a")["href"] == path
    assert client.get(path, headers=HTMX).status_code == 204
    with judged_by(lambda moves: Review(decisions=2)):
        work_out()
    assert client.get(path, headers=HTMX)["HX-Refresh"] == "true"
    done = client.get(path)
    assert "found nothing to put right. It weighed 2 decisions" in words(done)
    assert not parsed(done.text).select(".thinking")


def test_a_refusal_and_a_review_that_was_given_up_say_so(table, host, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "coach": (1, 3600, "rounds for the coach")}
    client, path = client_of(host), url("round-coach", table, 0)
    press(client, path, "Ask the coach")
    CoachReview.objects.update(due_at=None)

    answer = words(press(client, path, "Ask again"))

    assert "The coach could not finish" in answer
    assert "Too many rounds for the coach" in answer


def test_three_mistakes_and_one_right_are_shown_with_only_the_cards_then_seen(table, host, own):
    client, path = client_of(host), url("round-coach", table, 0)

    first = parsed(client.get(path, {"move": "junk"}).text)
    links = [it["href"] for it in first.select(".findings a")]

    assert links == [f"?move={move}" for move in (own[-1], own[-2], own[-3], own[0])]
    assert first.select_one(".findings [aria-current]")["href"] == links[0]
    for move, said in ((own[-2], "The stock was no help."), (0, "this gained about 7 points")):
        page = client.get(path, {"move": move})
        view = table.card_game.view(state_after(table.rounds.first(), move), 0)
        cards = {it["data-card"] for it in parsed(page.text).select("[data-card]")}
        assert cards == {*view.hand, view.open_card, *filter(None, view.owed)}
        assert said in words(page)
        assert f"Declare with {view.total}." in words(page)


def test_the_review_stops_at_the_coachs_findings_for_their_owner_alone(table, host, guest, own):
    theirs = read(guest, "round-review", table, 0, move=own[-1])
    page = client_of(host).get(url("round-review", table, 0), {"move": own[-1]})

    stops = parsed(page.text).select_one("#jumps-moments")["data-stops"].split()
    assert {own[0], *own[-3:]} <= set(map(int, stops))
    assert "The stock was no help." in words(page)
    assert "no help" not in theirs
    assert "your next move" not in theirs


def test_a_watcher_has_no_coach_and_no_practice(table, outsider):
    guests.watch(table_id=table.pk, user=outsider)
    client = client_of(outsider)

    assert client.get(url("round-coach", table, 0)).status_code == 404
    for path in (url("table-coach", table), url("round-practice", table, 0)):
        assert client.post(path, {"round": 0, "move": 0}).status_code == 404
    for name, *args in (("table",), ("table-scores",), ("round-review", 0)):
        assert "coach" not in read(outsider, name, table, *args)


def test_a_newcomer_has_nothing_to_review_and_a_leaver_keeps_theirs(table, host, third, own):
    seating.leave(table_id=table.pk, user=host)
    seating.join(table_id=table.pk, user=third)

    answer = client_of(third).post(url("table-coach", table), follow=True)
    play_game(table)

    assert "You made no move of your own" in words(answer)
    assert CoachReview.objects.get().user == host
    assert "Back to the scores" in read(host, "round-coach", table, 0)


def test_trying_again_opens_one_table_that_ends_with_a_comparison(table, host, own):
    client, coach = client_of(host), url("round-coach", table, 0)

    opened = press(client, coach, "Try again from here")
    press(client, f"{url('round-review', table, 0)}?move={own[-1]}", "Try again from here")

    practice = Table.objects.get(purpose=Purpose.PRACTICE)
    assert state_of(practice) == state_after(table.rounds.first(), own[-1])
    assert parsed(opened.text).select_one("#practice a")["href"] == f"{coach}?move={own[-1]}"
    play_move(practice, {"type": "declare"})
    shown = read(host, "table", practice)
    assert all(it in shown for it in ("Practice Result", "The practice is over.", "How did it go?"))
    move_gate.dismiss_result(table_id=practice.pk, user_id=host.pk, number=0)
    ending = parsed(client.get(url("table", practice)).text).select_one("#result")
    scores = [int(it.text) for it in ending.select("td")]
    assert scores == [it.rounds.first().scores[0] for it in (practice, table)]
    with judged_by(ever_worse):
        reviewed(host, practice)
    assert CoachReview.objects.get(round__table=practice).findings["decisions"] == 1
    again = press(client, url("table", practice), "Try it once more")
    assert path_of(again) == url("table", Table.objects.latest("pk")) != url("table", practice)


@pytest.mark.parametrize(("before", "said"), [(5, "5 points better"), (-1, "1 point worse")])
def test_where_the_lowest_wins_a_lower_score_is_better(table, host, before, said):
    client = client_of(host)
    client.post(url("round-practice", table, 0), {"move": 0})
    practice = Table.objects.latest("pk")
    play_round(practice)
    move_gate.dismiss_result(table_id=practice.pk, user_id=host.pk, number=0)
    with store.changing(table.pk):
        table.rounds.filter(number=0).update(scores=[practice.rounds.get().scores[0] + before, 0])

    assert f"{said} this time" in read(host, "table", practice)


def test_only_ones_own_move_in_a_finished_round_can_be_tried_again(table, host):
    client = client_of(host)

    for move in (1, -2, 10**9, "junk", ""):
        answer = client.post(url("round-practice", table, 0), {"move": move}, follow=True)
        assert "only from a move that you made yourself" in words(answer)
    assert client.post(url("round-practice", table, 1), {"move": 0}).status_code == 404
    assert client.post(url("table-coach", table), {"round": 1}).status_code == 404
    assert Table.objects.get() == table


@pytest.mark.parametrize(
    ("points", "said"),
    [(1, "1 point"), (43, "45 points"), (197, "200 points"), (3888, "3,900 points")],
)
def test_a_cost_is_said_no_more_exactly_than_it_is_known(points, said):
    assert Finding(0, {}, {}, points, "").worth == f"about {said}"
