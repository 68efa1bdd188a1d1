"""A knockout that has more places than entries, and games that are not played out."""

from clubs.services.championships import entries
from scorepad import access
from tests.games.views.pages import client_of, url
from tests.support.championships import cup_of, draw, play, progress, score
from tests.support.markup import parsed


def withdraw(night, host, entrant):
    entries.set_withdrawn(night_id=night.pk, user=host, entrant_id=entrant, withdrawn=True)


def test_a_round_of_nothing_but_byes_is_left_out_and_a_loser_may_go_home(host):
    night = cup_of(host, 4, knockout=8)
    play(night)
    assert [it.size for it in progress(night).rounds] == [4, 2]
    for table in draw(night):
        score(table, 1000, 2000)
    first, _, third, fourth = progress(night).order

    withdraw(night, host, first)

    assert progress(night).disputes == []
    assert list(draw(night).values()) == [((fourth,), (third,))]


def test_a_game_that_was_given_up_is_not_put_down_to_the_organiser(host):
    night = cup_of(host, 4, knockout=4)
    play(night)
    (played, _), (_, ((gone,), left)) = draw(night).items()
    score(played, 2000, 1000)
    withdraw(night, host, gone)
    draw(night)

    match = progress(night).rounds[0].matches[1]
    assert (match.winner, match.settled_by) == (left, "walkover")


def test_a_player_cannot_delete_the_pad_of_a_game_that_they_are_losing(host, guest):
    (table,) = draw(cup_of(host, 2, people=[guest, "Ann", "Bo", "Cy"]))

    assert table.pad.keeper == guest
    assert [access.may_delete(it, table.pad) for it in (guest, host)] == [False, True]


def test_a_new_entry_is_offered_only_until_the_knockout(host):
    night, offered = cup_of(host, 4), []
    for _ in range(2):
        play(night)
        page = client_of(host).get(url("championship-entries", night.club, night))
        offered.append(len(parsed(page.text).select("#new-entry")))

    assert offered == [1, 0]
