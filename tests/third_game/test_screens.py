"""What becomes of what a screen returns: text stays text, and the first release's HTML is HTML."""

import pytest

from games.screens import review
from games.screens import table as screens
from games.screens.choices import Preview
from games.screens.screen import Story
from games.selectors import history
from games.storage import store
from tests.games.views.pages import client_of, url
from tests.support.markup import parsed, text_of
from tests.support.tables import in_play, play_move, play_round, state_of
from tests.third_game.screen import HighCardScreen


def hostile(member):
    return f"\"'><img src=x> &amp; {member}"


class Careless(HighCardScreen):
    """Every member gives a plain string that would be markup if it were let through."""

    classes = hostile("classes")

    def __getattribute__(self, member):
        if member in IN_PLAY + IN_A_RESULT:
            answer = hostile(member)
            answers = {"story": Story(answer), "verdict": (answer, answer)}
            return lambda *args, **kwargs: answers.get(member, answer)
        return super().__getattribute__(member)

    def preview(self, view, choice):
        return Preview({}, parts={"staging": hostile("preview")})


IN_PLAY = ["round_note", "prompt", "story", "holding", "laid", "piles", "hand", "goal", "buttons"]
IN_A_RESULT = ["ending", "verdict", "left_on_the_table"]


@pytest.fixture
def table(host, guest, request):
    """A seed for each test, since a result is remembered by its round's commitment."""
    return in_play(host, guest, game="high-card", seed=request.node.name)


def whole(table, user):
    snapshot = store.load(table.pk)
    return screens.whole(snapshot, user.pk, history.log(snapshot))


def staging(table, user):
    return screens.preview(store.load(table.pk), user.pk, {})["parts"]["staging"]


def test_whatever_no_template_drew_stays_text(table, host, guest, monkeypatch):
    monkeypatch.setattr("tests.third_game.screen.SCREEN", Careless())
    play_move(table)
    options = store.load(table.pk).options
    position = review.position(table.card_game, options, state_of(table), ["North", "South"])
    pages = [
        (whole(table, guest), IN_PLAY),
        (staging(table, guest), ["preview"]),
        (position, ["piles", "laid"]),
    ]
    play_round(table)
    pages += [
        (whole(table, host), IN_A_RESULT),
        (client_of(host).get(url("table-scores", table)).text, ["ending"]),
    ]

    for html, members in pages:
        assert not parsed(html).select("img[src=x]")
        assert [member for member in members if hostile(member) not in text_of(html)] == []
