"""A table's link on a device where someone else is signed in."""

from tests.accounts.helpers import device_of, sign_in, who
from tests.games.views.pages import url, without_tokens, words
from tests.support.devices import shared_by
from tests.support.markup import parsed
from tests.support.tables import in_play


def sent_from(table):
    return {"Referer": f"http://testserver{table.get_absolute_url()}"}


def test_your_turn_opened_as_a_partner_offers_the_switch(host, guest, third, outsider):
    table, tablet = in_play(host, guest), shared_by(host, third, outsider)

    page = tablet.get(url("table", table))
    assert [it.user for it in page.context["people"]] == [host]
    assert table.card_game.name not in parsed(page.text).main.get_text()
    back = tablet.post(url("account_switch"), {"person": host.pk}, headers=sent_from(table))

    assert (who(tablet), back.url) == ("Host", table.get_absolute_url())


def test_your_turn_opened_as_someone_else_offers_to_sign_in(host, guest, outsider):
    table, tablet = in_play(host, guest), device_of(outsider)
    assert "Sign in as someone else" in words(tablet.get(url("table", table)))

    asked = tablet.post(url("account_someone_else"), headers=sent_from(table))
    fields = {"keep": "yes", "next": asked.context["next"]}
    door = tablet.post(url("account_someone_else"), fields, follow=True)

    assert sign_in(tablet, "Host", next=door.context["next"]).url == table.get_absolute_url()


def test_a_device_of_strangers_cannot_tell_a_table_from_none(host, guest, third, outsider):
    table, tablet = in_play(host, guest), shared_by(third, outsider)

    private, missing = (tablet.get(url("table", it)) for it in (table.pk, 999_999))

    assert private.status_code == missing.status_code == 404
    assert without_tokens(private) == without_tokens(missing)
