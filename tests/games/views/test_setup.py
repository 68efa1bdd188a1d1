import pytest

from games.catalogue import GAMES
from games.models import SavedRules, Table
from games.services import saved_rules
from tests.games.views.pages import client_of, fields_of, url, words
from tests.support.markup import parsed, text_of
from tests.support.tables import in_play, waiting_room

HAND_AND_FOOT = GAMES["hand-and-foot"]


def new(game="hand-and-foot"):
    return f"{url('new-table')}?game={game}"


def submit(user, path, **changes):
    """A change to None clears a checkbox."""
    client = client_of(user)
    fields = fields_of(client.get(path), "setup") | changes
    return client.post(path, {name: it for name, it in fields.items() if it is not None})


def resolved(game=HAND_AND_FOOT, **options):
    return game.dump_options(game.load_options(options))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_untouched_form_opens_a_private_table_with_no_clock_by_the_usual_rules(host, game):
    response = submit(host, new(game.key))

    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.game, table.options, table.size) == (game.key, resolved(game), game.usual_seats)
    assert (table.listed, table.pace, table.hints, table.spectators) == (False, None, True, False)


def test_the_form_sent_twice_opens_one_table(host):
    key = fields_of(client_of(host).get(new()), "setup")["key"]
    first = submit(host, new(), key=key).url

    assert submit(host, new(), key=key).url == first
    assert submit(host, new(), key=key, size=4).url != first
    assert submit(host, new()).url != first


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_preset_can_be_chosen_without_a_script(host, game):
    for preset in game.presets:
        submit(host, new(game.key), preset=preset.key, size=4)

        assert Table.objects.latest("pk").options == resolved(game, **preset.options)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_single_rule_can_be_changed(host, game):
    usual, wanted = resolved(game), {}
    for rule in game.rules:
        if rule.kind == "flag":
            wanted[rule.key] = not usual[rule.key]
        elif rule.kind == "numbers":
            wanted[rule.key] = [30] if rule.may_be_off else [30, 40]
        else:
            wanted[rule.key] = next(it for it in rule.allowed if it != usual[rule.key])

    typed = {key: str(it).strip("[]") for key, it in wanted.items()}
    answer = submit(host, new(game.key), size=8, **typed)

    assert answer.status_code == 302, answer.context["form"].errors
    assert Table.objects.get().options == wanted


def test_a_rule_changed_back_to_the_usual_one_stays_so_under_a_preset(host):
    submit(host, new(), preset="quick", shown="quick", melts="50, 90 and 120;150")

    assert Table.objects.get().options == resolved()


def test_the_settings_are_kept(host):
    submit(host, new(), listed="True", hints=None, spectators="on", pace=604800)

    table = Table.objects.get()
    assert (table.listed, table.pace, table.hints, table.spectators) == (True, 604800, False, True)


def test_castelinos_rounds_are_in_plain_view(host):
    page = parsed(client_of(host).get(new("castelino")).text)

    assert not page.select_one("[name=rounds]").find_parent("details")
    assert "Change the rules" in page.select_one("[name=penalty]").find_parent("details").text


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"preset": "partners", "size": "5"}, "5 players cannot make 2 equal teams"),
        ({"wild_needed": "1"}, "unless books of wilds are allowed"),
        ({"size": "2"}, "for 3 to 8 players, not 2"),
        ({"melts": "fifty"}, "Type 1 to 6 numbers from 0 to 300"),
        ({"melts": "9" * 5000}, "Type 1 to 6 numbers from 0 to 300"),
        ({"red_bonus": "9" * 5000}, "Type a whole number from 0 to 5000"),
    ],
)
def test_a_refusal_gives_the_reason_and_loses_nothing_typed(host, changes, reason):
    typed = {"black_three": "25", "save_as": "Sundays", "listed": "True", "pace": "60", **changes}

    response = submit(host, new(), **typed)

    assert reason in words(response)
    assert typed.items() <= fields_of(response, "setup").items()
    assert not Table.objects.exists()
    assert not SavedRules.objects.exists()


@pytest.mark.parametrize(
    "junk", [{"pace": "29"}, {"size": "99"}, {"preset": "x"}, {"save_as": "\0"}, {"teams": "1"}]
)
def test_what_the_form_never_offers_is_refused(host, junk):
    assert submit(host, new(), **junk).context["form"].errors.keys() == junk.keys()


def test_an_unknown_game_is_not_found(host):
    assert client_of(host).get(new("chess")).status_code == 404


def test_a_saved_set_is_offered_again_to_its_owner_alone(host, guest):
    submit(host, new(), preset="quick", red_bonus=700, save_as="  Jo's <rules> ")
    key = f"saved-{SavedRules.objects.get().pk}"

    assert "Jo's <rules>" in text_of(client_of(host).get(new()).text)
    submit(host, new(), preset=key, size=4)
    assert Table.objects.get(size=4).options == resolved(melts=[50, 90], red_bonus=700)
    assert "preset" in submit(guest, new(), preset=key).context["form"].errors


def test_a_name_in_use_is_replaced_only_when_asked_twice(host):
    submit(host, new(), red_bonus=700, save_as="Sundays")

    asked = submit(host, new(), red_bonus=900, save_as=" sundays")

    assert "You already have rules named “Sundays”" in words(asked)
    assert fields_of(asked, "setup")["red_bonus"] == "900"
    assert SavedRules.objects.get().options["red_bonus"] == 700
    submit(host, new(), red_bonus=900, save_as=" sundays", replace="on")
    assert SavedRules.objects.get(name="Sundays").options["red_bonus"] == 900


def test_a_set_that_cannot_be_saved_opens_no_table(host, monkeypatch):
    monkeypatch.setattr(saved_rules, "MOST_SETS", 0)

    assert "Forget one to save another" in words(submit(host, new(), save_as="Sundays"))
    assert not Table.objects.exists()


def test_only_its_owner_forgets_a_set_and_may_do_so_twice(host, guest):
    saved = saved_rules.save(user=host, game="castelino", name="Long", options={"rounds": 9})

    client_of(guest).post(url("forget-rules", saved))
    assert SavedRules.objects.exists()
    for _ in range(2):
        assert client_of(host).post(url("forget-rules", saved)).url == url("new-table")
    assert not SavedRules.objects.exists()


def test_the_host_changes_one_thing_and_the_rest_of_the_table_stays(host):
    table = waiting_room(host, size=3, options={"rounds": 9, "tie_catches": True}, pace=45)
    before = table.options

    submit(host, url("table-setup", table), size=6)

    table.refresh_from_db()
    assert (table.size, table.options, table.pace) == (6, before, 45)


def test_seats_that_are_taken_cannot_be_taken_away(host, guest):
    table = waiting_room(host, guest, "easy")

    page = submit(host, url("table-setup", table), size=2, listed="True")

    assert "3 are already seated" in words(page)
    assert not Table.objects.get().listed


def test_only_the_host_changes_a_table_and_only_before_the_start(host, guest):
    assert client_of(guest).get(url("table-setup", waiting_room(host, guest))).status_code == 403

    page = client_of(host).post(url("table-setup", in_play(host, guest)), follow=True)

    assert "only before the game starts" in words(page)
