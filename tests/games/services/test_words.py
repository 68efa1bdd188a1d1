from games.selectors import history
from games.services import rematches, tables
from games.storage import store
from tests.support.tables import in_play, play_game, waiting_room

THEIRS = {"say_melt": "meld"}


def test_a_tables_words_and_rules_name_go_to_its_rematch_and_not_into_its_record(host):
    options = {"melts": [0], "min_players": 2, "red_needed": 0, "black_needed": 0}
    table = in_play(
        host, "easy", game="hand-and-foot", options=options, words=THEIRS, rules_name="Tuesdays"
    )
    play_game(table)

    again = store.load(rematches.rematch(table_id=table.pk, user=host).pk)

    assert (again.glossary["melt"], again.rules_name) == ("meld", "Tuesdays")
    assert "meld" not in str(history.record(table))


def test_changing_the_rules_keeps_the_words_unless_others_are_given(host):
    table = waiting_room(host, game="hand-and-foot", size=3, words=THEIRS)

    tables.change_rules(table_id=table.pk, user=host, size=4, options={})
    assert store.load(table.pk).glossary["melt"] == "meld"
    tables.change_rules(table_id=table.pk, user=host, size=4, options={}, words={})
    assert store.load(table.pk).glossary["melt"] == "melt"
