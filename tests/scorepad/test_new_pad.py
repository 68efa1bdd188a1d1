"""Opening a pad, and finding it again."""

import pytest

from games.models import SavedRules
from scorepad.models import Pad
from scorepad.services import new_pad
from tests.games.views.pages import client_of, queries, read, url, words
from tests.support.markup import parsed
from tests.support.pads import pad_of, standing, write


def start(user, *names, query="", **more):
    fields = {f"player{at}": it for at, it in enumerate(names)} | {"key": "k", "rules": "family"}
    return client_of(user).post(url("pads") + query, fields | more)


@pytest.mark.parametrize(
    "typed", [("Ann", "Bo", "Cy"), (" Ann ", "", "Bo", "Cy\n"), ("Ann, Bo and Cy",)]
)
def test_names_as_people_type_them_open_one_pad_on_two_taps(host, typed):
    for _ in range(2):
        assert start(host, *typed).status_code == 302

    assert standing(Pad.objects.get()).names == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (("Ann",), "at least two players"),
        (("Ann", "Bo", "ann"), "Two players are called ann"),
        (("Ann", "Bo"), "not for 2 players. Choose Just us two"),
        (("Ann", "Bo", "C" * 41), "40 characters at most"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_names(host, typed, why):
    page = start(host, *typed)

    assert why in words(page)
    assert [it["value"] for it in parsed(page.text).select("[data-seat] [value]")] == list(typed)


def test_a_pad_keeps_a_saved_sets_rules_and_words_and_so_does_the_next_game(host):
    saved = SavedRules.objects.create(
        user=host,
        game="hand-and-foot",
        name="Tuesdays",
        options={"sevens_bonus": 1500},
        words={"say_books": "clean"},
    )
    rules = f"saved-{saved.pk}"
    offered = parsed(client_of(host).get(url("pads"), {"rules": rules}).text)
    assert offered.select_one("[name=rules][checked]")["value"] == rules
    start(host, "Ann", "Bo", "Cy", rules=rules)
    saved.delete()
    again = f"?like={Pad.objects.get().pk}"

    form = parsed(client_of(host).get(url("pads") + again).text)
    names = [it["value"] for it in form.select("[data-seat] [value]")]
    start(host, *names, query=again, key="2", rules=form.select_one("[checked]")["value"])

    page = read(host, "pad", Pad.objects.latest("pk"))
    assert names == ["Bo", "Cy", "Ann"]
    assert all(it in page for it in ("Tuesdays", "Clean books", "1,500 more each"))


def test_names_stay_text_and_can_be_mended(host):
    pad = pad_of(host, ["<i>Ann</i>", "Bo", "Cy"])
    assert "<i>" not in client_of(host).get(url("pad", pad)).text

    fields = {"player0": "Anne", "player1": "Bo", "player2": "Cy", "first": 2}
    client_of(host).post(url("pad-amend", pad), fields)

    assert (standing(pad).names[0], standing(pad).starter(0)) == ("Anne", "Cy")


def test_more_pads_and_rounds_take_no_more_queries(host):
    client, pad = client_of(host), pad_of(host)
    paths = ["/", url("pads"), url("pad", pad), pad.follow_path]
    write(host, pad, 0, 5, 5, 5)
    few = [queries(client, it) for it in paths]

    write(host, pad, 0, 10, 5, 5)
    write(host, pad, 1, 5, 5, 5)
    write(host, pad_of(host, ["Di", "Ed", "Flo"]), 0, 5, 5, 5)

    assert [queries(client, it) for it in paths] == few
    assert parsed(client.get("/").text).select_one(f"#pads [href='{pad.get_absolute_url()}']")


def test_deleting_a_pad_makes_room_under_the_limit(host, monkeypatch):
    monkeypatch.setattr(new_pad, "MOST_PADS", 1)
    old = pad_of(host)
    assert "Delete an old one" in words(start(host, "Ann", "Bo", "Cy"))

    client_of(host).post(url("pad-delete", old))

    assert start(host, "Ann", "Bo", "Cy").status_code == 302
