"""A saved set's name at the table, and its link."""

import pytest

from games.models import SavedRules, Table
from games.services import saved_rules, seating, tables
from tests.games.views.pages import client_of, read, url, words
from tests.games.views.test_setup import new, submit
from tests.support.markup import parsed

NAME = "Jo's <club>"


@pytest.fixture
def saved(host):
    return saved_rules.save(
        user=host,
        game="hand-and-foot",
        name=NAME,
        options={"red_bonus": 700, "min_players": 2},
        words={"say_books": "clean"},
    )


def test_the_players_see_its_name_even_once_it_is_forgotten(saved, host, guest):
    submit(host, new(), preset=f"saved-{saved.pk}")
    table = Table.objects.get()
    seating.join(table_id=table.pk, user=guest)
    saved_rules.forget(user=host, saved_id=saved.pk)
    submit(host, url("table-setup", table), size=2)

    assert NAME in read(guest, "table", table)
    assert NAME in read(guest, "rules", "hand-and-foot", table=table.pk)
    tables.start(table_id=table.pk, user=host)
    page = parsed(client_of(guest).get(url("table", table)).text)
    assert page.select_one("#house-rules").text == NAME
    assert NAME in page.select_one("#heading").text  # All that a phone has room for.
    assert Table.objects.get().words == {"say_books": "clean"}


def test_a_set_that_is_played_differently_does_not_lend_its_name(saved, host):
    submit(host, new(), preset=f"saved-{saved.pk}", jokers=4)

    assert Table.objects.get().rules_name == ""


def test_rules_can_be_saved_without_a_table_once_they_have_a_name(host):
    assert "Give the rules a name" in words(submit(host, new(), only_save="on"))

    answer = submit(host, new(), only_save="on", save_as="Tuesdays", say_melt="meld")

    saved = SavedRules.objects.get()
    assert (answer.url, saved.words) == (saved.get_absolute_url(), {"say_melt": "meld"})
    assert not Table.objects.exists()


def test_the_page_for_rules_alone_opens_no_table_and_leads_nowhere_off_the_site(host):
    path = f"{url('enter-rules')}?next=https://elsewhere.example/"
    assert "Give the rules a name" in words(submit(host, path, jokers=4))

    answer = submit(host, path, jokers=4, save_as="Tuesdays")

    assert answer.url == SavedRules.objects.get().get_absolute_url()
    assert not Table.objects.exists()


def test_rules_entered_for_a_score_pad_are_chosen_on_the_way_back(host):
    client = client_of(host)
    page = parsed(client.get(url("pads"), {"game": "castelino"}).text)
    entering = page.find("a", string="Enter your own rules")["href"]

    page = parsed(client.get(submit(host, entering, save_as="Ours").url).text)

    assert page.select_one("[name=rules][checked]").parent.b.text == "Ours"


def test_its_page_deals_a_game_against_bots(saved, host):
    form = parsed(client_of(host).get(saved.get_absolute_url()).text).find(id="play-now")

    client_of(host).post(form["action"], {it["name"]: it["value"] for it in form.select("input")})

    table = Table.objects.get()
    assert (table.rules_name, table.options["red_bonus"]) == (NAME, 700)


def test_changing_a_set_keeps_its_link(saved, host, client):
    page = parsed(client_of(host).get(saved.get_absolute_url()).text)

    submit(host, page.find("a", string="Change")["href"], red_bonus=900, only_save="on")

    assert "900" in words(client.get(saved.get_absolute_url()))


def test_anyone_with_the_link_reads_it_and_learns_nothing_of_its_owner(saved, host, client):
    page = words(client.get(saved.get_absolute_url()))

    assert NAME in page
    assert "Clean book700" in page.replace("book 700", "book700")
    assert host.name not in page
    assert client.get(url("saved-rules", saved.pk)).status_code == 404
    saved_rules.forget(user=host, saved_id=saved.pk)
    assert client.get(saved.get_absolute_url()).status_code == 404


def test_copying_twice_makes_one_copy_with_a_link_of_its_own(saved, guest):
    client, path = client_of(guest), url("copy-rules", saved.token)
    client.get(path)
    assert not guest.saved_rules.exists()

    answers = {client.post(path).url for _ in range(2)}

    own = guest.saved_rules.get()
    assert answers == {own.get_absolute_url()} != {saved.get_absolute_url()}
    assert (own.name, own.options, own.words) == (saved.name, saved.options, saved.words)


def test_a_copy_replaces_nothing(saved, guest):
    saved_rules.save(user=guest, game="hand-and-foot", name=NAME.upper(), options={})

    for _ in range(2):
        client_of(guest).post(url("copy-rules", saved.token))

    kept = dict(guest.saved_rules.values_list("name", "options"))
    assert kept == {NAME.upper(): {}, f"{NAME} (2)": saved.options}


def test_a_copy_needs_an_account_with_room_for_it(saved, guest, client, monkeypatch):
    path = url("copy-rules", saved.token)
    assert client.post(path).url.startswith(url("account_login"))
    monkeypatch.setattr(saved_rules, "MOST_SETS", 0)

    assert "Forget one to save another" in words(client_of(guest).post(path, follow=True))
    assert SavedRules.objects.count() == 1


def test_only_its_owner_replaces_the_link_and_a_double_tap_replaces_it_once(host, guest):
    saved = saved_rules.save(user=host, game="castelino", name="Ours", options={})
    path, old = url("replace-rules-link", saved), {"old": saved.token}

    assert client_of(guest).post(path, old).status_code == 404
    assert client_of(guest).get(saved.get_absolute_url()).status_code == 200
    first, second = (client_of(host).post(path, old).url for _ in range(2))

    assert first == second
    assert client_of(guest).get(first).status_code == 200
    assert client_of(guest).get(saved.get_absolute_url()).status_code == 404


def test_saving_rules_while_changing_a_table_changes_the_table_too(host):
    submit(host, new())
    table = Table.objects.get()

    changes = {"save_as": "Tuesdays", "red_bonus": 700, "name": "Porch"}
    answer = submit(host, url("table-setup", table), only_save="on", **changes)

    table.refresh_from_db()
    assert answer.url == table.get_absolute_url()
    assert (table.rules_name, table.options["red_bonus"], table.name) == tuple(changes.values())
    assert SavedRules.objects.get().options["red_bonus"] == 700
