"""What the bar above a table offers."""

from games.catalogue import GAMES
from games.services import seating
from tests.games.views.pages import client_of
from tests.support.markup import parsed
from tests.support.tables import in_play


def page_of(table, user):
    return parsed(client_of(user).get(table.get_absolute_url()).text)


def test_there_is_a_chat_only_where_another_person_is_or_was(host, guest):
    alone, together, left = in_play(host, "easy"), in_play(host, guest), in_play(host, guest)
    seating.leave(table_id=left.pk, user=guest)

    buttons = [page_of(it, host).select("[data-panel=chat]") for it in (alone, together, left)]

    assert [bool(it) for it in buttons] == [False, True, True]


def test_a_preset_is_called_by_its_name(host):
    preset = next(it for it in GAMES["hand-and-foot"].presets if it.key == "partners")
    table = in_play(host, *["easy"] * 3, game="hand-and-foot", options=dict(preset.options))

    assert page_of(table, host).find(id="house-rules").text == preset.name


def test_the_table_leads_to_help(host):
    table = in_play(host, "easy")

    assert page_of(table, host).find(href=f"/help/?table={table.pk}")
