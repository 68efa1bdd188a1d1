"""Reading a pasted roster, and saving it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clubs import roster
from clubs.roster import Verdict
from clubs.services import admission
from core import person_names
from tests.games.views.pages import client_of, url, words
from tests.support.clubs import club_of
from tests.support.markup import parsed

THREE = ["Ann Lee", "Bob O'Day", "Zoë Díaz-Ruiz"]


def new(text, known=()):
    return [it.text for it in roster.read(text, known) if it.verdict == Verdict.NEW]


@pytest.mark.parametrize(
    "pasted",
    [
        "{0}\n{1}\n{2}",
        "\ufeff  {0} \r\n\r\n\u00a0{1}\t\r\n\n{2}\u200b\n\n",
        "Tuesday roster\n-----\n1. {0}\n2) {1}\n(3) {2}",
        "Coming this week:\n1.{0}\n#2 {1}\n3 - {2}",
        "Name\n{0}\n{1}\n{2}\n{0}\nANN   LEE",
        "> - {0}\n> • {1}\n> * {2}",
        "1\t{0}\t555-0100 22\n2\t{1}\tbob@example.org\n3\t{2}\tPaid",
        "No.\tTown\tName\tPhone\n1\tLeeds\t{0}\t\n2\t\t{1}\t555 0100\n\tOld Town\t{2}",
        "Last name\tFirst name\nLee\tAnn\nO'Day\tBob\nDíaz-Ruiz\tZoë",
        "Ann\tLee\nBob\tO'Day\t12\nZoë\tDíaz-Ruiz",
        'First Name,Surname,Email\nAnn,Lee,a@example.org\n"Bob","O\'Day",\nZoë,Díaz-Ruiz,',
        "Name;Paid\n{0};yes\n{1};no\n{2};",
        'To: {0} <ann@example.org>, "{1}" <bob@example.org>, {2} <z@example.org>',
        "{0}; {1}; {2}",
        "{0}, {1}, {2},",
        "{0} - (555) 010-0199\n{1}, bob@example.org\n{2} (z@example.org)",
        "Hi all,\n\nHere is the list\n\n{0}\n{1}\n{2}\n\nThanks,\n\nMo\n\nSent from my iPad",
        "From: Mo <m@example.org>\nSent: Tuesday, March 3\nSubject: Cards\n\n{0}\n{1}\n{2}",
        "Tuesday Regulars\n{0}\n\nSubs\n{1}\nTable 2\n{2}",
        "The Jokers\nOak Hall\n1. {0}\n2. {1}\n3. {2}",
        "sep=,\nOak Hall\nName,Dues\n{0},5\n{1},5\n{2},5\nTotal,15",
        "Members: {0}, {1} and {2}",
        "1. {0}   2. {1}   3. {2}",
        "{0}      {1}\n{2}    555-0100    Paid",
        "{0}\t{1}\t{2}",
        "{0},555-0100,Paid\n{1},555-0101,Owes\n{2}, 12 Oak Street, Leeds",
        "{0} (paid)\n{1} - bringing cake\n✅ {2}*",
        "{0} (Organiser)\n{1}?\n{2} (vice-president) ??",
        "a) {0}\no\t{1}\n\uf0b7\t{2}",
        "| Name | Phone |\n|---|---|\n| {0} | 1 |\n| {1} | 2 |\n| {2} | 3 |",
        "Timestamp\tYour name\n3/3/2026 9:14\t{0}\n\t{1}\n3/4/2026\t{2}",
        "Player 1\tPlayer 2\n{0}\t{1}\n{2}\t",
        "{0} <mailto:a@example.org>\n{1}<b@example.org>\n{2}: 555-010-0101 (cell)",
    ],
)
def test_a_list_as_people_paste_it_gives_the_same_names(pasted):
    assert new(pasted.format(*THREE)) == THREE


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "@SUM(A1)", "Ann Lee, Jr.", "李", "J. R.", "Pat & Mo", "Will Best", "Joe Friday"),
        *("Bob (the tall one)", "Anne-Marie de la Tour", "o'Neil", "Ann 2"),
        *("Dorothy “Dot”", "“Red” Smith"),
    ],
)
def test_an_odd_name_is_kept_as_it_is(name):
    assert new(f"Bob\n{name}") == ["Bob", name]


def test_a_guess_says_that_it_is_one():
    entries = list(roster.read("Sam Club\nLee, Ann\nBob Ray\tCy Dunn\n" + "x" * 41))

    assert [(it.verdict, it.note) for it in entries] == [
        (Verdict.DOUBTFUL, "This looks like a heading."),
        (Verdict.NEW, "Read as one person. Two need a line each."),
        (Verdict.NEW, ""),
        (Verdict.DOUBTFUL, "From another column."),
        (Verdict.UNFIT, "A name can have 40 characters at most."),
    ]


def test_the_other_lines_show_how_to_read_a_name_of_several_words():
    assert new("Mary Jo\tVan Dyke\nAnn\tLee\nBob\tRay")[0] == "Mary Jo Van Dyke"
    assert new("Van Dyke, Mary Jo\nLee, Ann\nRay, Bob")[0] == "Van Dyke, Mary Jo"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(st.sampled_from('Ab1 \t\n\r,;:"<>@.-()|&\0\u202e')) | st.text())
def test_any_text_gives_fit_and_different_names(text):
    names = new(text)

    assert all(name == person_names.clean(name) and not roster.fault(name) for name in names)
    assert new(text, known=names) == []


def test_the_organiser_sees_the_names_before_any_is_saved(host):
    club, client = club_of(host, "Cy"), client_of(host)
    pasted = {"names": "Our club\n1. Ann\n2. Bob\n3. ann\n4. CY"}

    shown = parsed(client.post(url("club-add", club), pasted).text)

    boxes = {it["value"]: it.has_attr("checked") for it in shown.select("[name=name]")}
    assert boxes == {"Our club": False, "Ann": True, "Bob": True}
    assert [it.text for it in shown.select("#left-out bdi")] == ["ann", "CY"]
    assert club.members.count() == 2

    for _ in range(2):
        client.post(url("club-add", club), pasted | {"save": "yes", "name": ["Ann"]})
    assert sorted(club.members.values_list("name", flat=True)) == ["Ann", "Cy", "Host"]


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (" \n", "at least one name"),
        ("x" * 100_001, "The most is 100,000"),
        ("\n".join(f"Ann {n}" for n in range(901)), "more than 900 names"),
        ("Ann\nBob\nCy", "no room for 3 more"),
    ],
    ids=["blank", "long", "many", "full"],
)
def test_a_list_that_will_not_do_is_refused_and_kept(host, monkeypatch, names, said):
    monkeypatch.setattr(admission, "MOST_MEMBERS", 3)
    club = club_of(host)
    sent = {"names": names, "save": "yes", "name": ["Ann", "Bob", "Cy"]}

    response = client_of(host).post(url("club-add", club), sent)

    assert said in words(response)
    assert parsed(response.text).textarea.text.strip() == names.strip()
    assert club.members.count() == 1
