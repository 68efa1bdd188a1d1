"""A table that says meld, clean and dirty never says melt, red or black of a book."""

import json
import re
from random import Random

import pytest

from core.errors import Refused
from games.bots.levels import decide
from games.live import messages
from games.rules import glossary
from games.rules.game import IllegalMove
from games.screens import previews
from games.screens.screen import screen_of
from games.services import chat
from tests.browser.positions import arrange
from tests.games.hand_and_foot.rules.positions import BLACK, GAME, RED, position, view
from tests.games.hand_and_foot.screen.taps import tap
from tests.games.rules.random_play import random_deal, random_move
from tests.support.markup import parsed
from tests.support.tables import in_play, play_move, play_round, register, seeded

WORDS = {"say_melt": "meld", "say_books": "clean"}
THEIRS = glossary.of(GAME, WORDS)
SCREEN = screen_of(GAME.key, THEIRS)
NAMES = tuple("ABCDEFGH")
SHORT = {"teams": 2, "stack_size": 7, "cut_bonus": 100, "melts": [50, 90]}

# A three and a joker keep their colours at every table.
NOT_THEIRS = re.compile(r".{0,40}(?:melt|\b(?:red|black)\b(?! three| joker)|\$).{0,40}", re.I)


def read(html):
    """What can be seen or heard of it."""
    page = parsed(html)
    for script in page("script"):
        script.decompose()
    return " ".join([page.get_text(" "), *(it["aria-label"] for it in page.select("[aria-label]"))])


def previewed(seen, asked):
    answer = previews.answer(GAME, SCREEN, seen, seen.seat, asked, running=True)
    parts = answer.pop("parts").values()
    return " ".join([json.dumps(answer), *map(read, parts)])


def said_in_a_move(state, rng):
    seen = view(state, state.turn)
    decision = decide(GAME, "steady", seen, [], rng)
    after = GAME.apply(state, decision.move)
    story = SCREEN.story(GAME.event(view(state, None), decision.move, view(after, None)), "A")
    said = [THEIRS.say(decision.reason), story.text, story.cheer]
    said += [SCREEN.prompt(seen), SCREEN.round_note(seen), *SCREEN.briefing(seen, NAMES)]
    laid = SCREEN.laid(seen, seen.side_of(seen.seat), own=False)
    said += [SCREEN.piles(seen), SCREEN.goal(seen, NAMES), laid]
    said += [previewed(seen, {"show": decision.move})]
    said += [previewed(seen, {"selected": list(seen.hand[-rng.randint(1, 3) :])})]
    try:
        GAME.apply(state, random_move(GAME, state, rng))
    except IllegalMove as refusal:
        said.append(THEIRS.say(refusal))
    return after, said


def test_prompts_previews_refusals_hints_and_the_log_under_any_rules():
    rng, said = Random(5), set()
    for _ in range(8):
        state = random_deal(GAME, rng)
        for _ in range(120):
            if state.turn is not None:
                state, more = said_in_a_move(state, rng)
                said.update(more)

    text = "\n".join(read(it) if it.startswith("<") else it for it in said)

    assert NOT_THEIRS.findall(text) == []
    for expected in ("made the meld", "Lay the meld", "for the meld of", "closed a dirty book"):
        assert expected in text


@pytest.mark.parametrize(
    ("table", "steps", "selected", "expected"),
    [
        (position("2C 5S", books=[RED], wilds_on_black=True), (), "2C", "that book is dirty"),
        (position("QH 5S", foot="", books=[BLACK]), (), "QH", "needs 1 clean book"),
        (position("5S", pile="5H", drawn=False, pile_needs_melt=True), (), "", "once the meld"),
        (position("5S 5D", pile="5H", drawn=False), (), "", "at most. The meld this round"),
        (position("5S 5D 5H 6S"), ("5S 5D 5H new",), "", "The meld this round is 50. Add"),
        (
            position("5S 6S", books=["KH KS KD"], pile="2C", drawn=False),
            ("pile", "book-0"),
            "",
            "makes it dirty",
        ),
    ],
)
def test_refusals_and_questions_that_seldom_come_up(table, steps, selected, expected):
    staged = tap(table, *steps).staged if steps else None

    text = previewed(view(table), {"selected": selected.split(), "staged": staged})

    assert expected in text
    assert NOT_THEIRS.findall(text) == []


def test_the_pages_of_a_played_round_beside_the_same_round_in_the_usual_words(client, host):
    client.force_login(host)
    found = []
    for words in ({}, WORDS):
        table = in_play(host, *["steady"] * 3, game=GAME.key, options=SHORT, words=words)
        with seeded(2):
            play_round(table)
        paths = ("", "scores/", "manage/", "rounds/0/", "rounds/0/?move=999", "rounds/0/shuffle/")
        answers = [client.get(table.get_absolute_url() + path) for path in paths]
        answers.append(client.get(f"/rules/{GAME.key}/?table={table.pk}"))
        assert {it.status_code for it in answers} == {200}
        found.append("\n".join(read(it.content.decode()) for it in answers))

    usual, theirs = found
    assert NOT_THEIRS.findall(theirs) == []
    assert theirs.count("clean book") == usual.count("red book") > 0
    assert theirs.count("dirty book") == usual.count("black book") > 0


def test_a_refused_move_and_a_hint(client, host):
    table = in_play(host, "steady", "steady", game=GAME.key, words=WORDS)
    arrange(table, "AH AS AD AC 5S 5H 5D 6S", drawn=True)
    client.force_login(host)
    move = {"type": "lay", "plays": [{"to": "new", "rank": "5", "cards": ["5S", "5H", "5D"]}]}

    with pytest.raises(Refused, match="The meld this round is 50"):
        messages.play(table.pk, host.pk, {"version": 0, "move": move})
    assert "the meld of 50" in client.get(f"{table.get_absolute_url()}hint/").json()["reason"]


def test_names_and_chat_are_untouched(client, db):
    player = register("Red Melton")
    table = in_play(player, "steady", "steady", game=GAME.key, words=WORDS)
    chat.say(table_id=table.pk, user=player, text="My $melt is a red book")
    play_move(table)
    client.force_login(player)

    page, talk = (client.get(table.get_absolute_url() + it).content for it in ("", "chat/"))

    assert b"Red Melton drew two cards." in page
    assert b"My $melt is a red book" in talk
