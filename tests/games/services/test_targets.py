from games.models import RoundSecret, Status
from games.rules import records
from games.selectors import audit, history
from games.storage import reader, store
from tests.support.tables import in_play, play_round, seeded

OPTIONS = {"teams": 2, "ask_partner": True, "stack_size": 7, "red_needed": 0, "black_three": 0}
OPTIONS |= {"red_three": 0, "target_score": 2500, "melts": [0, 60], "melt_steps": [1]}


def test_a_table_plays_to_its_target_with_melts_that_go_by_the_score(host):
    table = in_play(host, "steady", "steady", "steady", game="hand-and-foot", options=OPTIONS)
    with seeded(1):
        play_round(table)
        dealt = store.load(table.pk)
        RoundSecret.objects.update(shape=0)
        assert reader.read(table.pk).snapshot.views == dealt.views
        while store.load(table.pk).status == Status.PLAYING:
            play_round(table)

    over = store.load(table.pk)
    melts = [dealt.view(seat).melt for seat in (0, 1)]
    assert 60 in melts
    assert melts == [60 if total >= 1 else 0 for total in dealt.totals]
    last = over.finished[-1].scores
    assert max(a - b for a, b in zip(over.totals, last, strict=True)) < 2500 <= max(over.totals)
    assert audit.findings(table.pk) == []
    assert records.replay(records.load(history.record(over))).finished
