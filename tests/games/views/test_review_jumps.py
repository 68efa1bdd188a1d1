from games.services import absence, guests
from tests.games.views.pages import client_of, url
from tests.support.markup import parsed
from tests.support.tables import in_play, play_round, play_turn


def review(user, table, move=0):
    return parsed(client_of(user).get(url("round-review", table, 0), {"move": move}).text)


def stops(page, kind):
    found = page.select_one(f"#jumps-{kind}")
    return [int(stop) for stop in found["data-stops"].split()] if found else []


def buttons(page, kind):
    return [(int(it["value"]), it["aria-disabled"]) for it in page.select(f"#jumps-{kind} button")]


def test_a_review_jumps_to_the_start_of_each_own_turn_and_to_each_key_moment(host, guest):
    options = {"stack_size": 7, "red_needed": 0, "black_needed": 1}
    rules = {"game": "hand-and-foot", "options": options, "words": {"say_melt": "meld"}}
    table = in_play(host, guest, "steady", **rules)
    play_round(table)
    events = list(table.rounds.first().moves.values_list("event", flat=True))
    begins = [at for at, it in enumerate(events) if it["type"] in ("draw", "take_pile")]
    turns = [at for at in begins if events[at]["seat"] == 1]
    keys = {"melt", "top", "foot", "closed", "out"}

    page = review(guest, table, turns[1])

    assert stops(page, "turns") == turns
    assert buttons(page, "turns") == [(turns[0], "false"), (turns[2], "false")]
    assert stops(page, "moments") == [at + 1 for at, it in enumerate(events) if keys & set(it)]
    listed = " ".join(it.text for it in page.select("#moments span"))
    for told in ("made the meld", "picked up the foot", "closed a", "went out"):
        assert told in listed


def test_a_stand_ins_turns_are_not_yours_and_a_watcher_has_none(host, guest, outsider):
    table = in_play(host, guest, spectators=True)
    guests.watch(table_id=table.pk, user=outsider)
    for _ in range(3):
        play_turn(table)
    absence.hand_to_bot(table_id=table.pk, user=host)
    play_round(table)
    last = table.rounds.first().moves.count()

    own, watched = review(host, table, 2), review(outsider, table, last)

    assert last > 4
    assert stops(own, "turns") == [0, 2]
    assert buttons(own, "turns") == [(0, "false"), (2, "true")]
    assert stops(watched, "turns") == []
    assert watched.select_one("#moments [aria-current=step] span").text.endswith(" declared")
