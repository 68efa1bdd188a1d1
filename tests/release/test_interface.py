"""All that the first release offered to programs is still there. More may be added."""

import inspect
import json
import re
from importlib import import_module

import pytest
from django.urls import resolve, reverse

from accounts.models import User
from games.catalogue import GAMES
from games.rules import records
from tests.hosting.backups.family import run
from tests.release import fixture
from tests.release.interface import commands, conversation, names, routes
from tests.support.environment import ROOT

OFFERED = fixture.offered()

# What the commands did inside, most of it with the table's lock held. No doc named these.
INNER_STEPS = {
    "games.services.absence": "agreement come_back is_kept_waiting miss_turn pass_host set_pause"
    " settle stand_in",
    "games.services.calling": "game_over stood_in",
    "games.services.clock": "deadline due_at restart_turn",
    "games.services.dealing": "deal end_round end_table",
    "games.services.history": "round_log",
    "games.services.people": "part",
    "games.services.statements": "save_move stamp",
    "games.services.store": "announce dealt finished_round",
}


def test_every_route_keeps_its_name_its_address_and_its_methods(client, db):
    client.force_login(User.objects.create_superuser("Admin"))
    for path, route in OFFERED["routes"].items():
        assert reverse(route["name"], kwargs=route["values"]) == path
        assert resolve(path).view_name == route["reaches"]
        if route["methods"] and (methods := routes.methods(client, path)):
            assert set(route["methods"]) <= set(methods), path


def test_every_socket_message_keeps_its_keys(start_site):
    heard = conversation.what_is_heard(start_site(BOT_PACE=3600))

    assert set(OFFERED["socket"]) - set(heard) == set()


@pytest.mark.parametrize("command", OFFERED["commands"])
def test_a_command_keeps_its_flags_and_needs_no_new_one(command):
    before, now = OFFERED["commands"][command], commands.flags(command)

    for name, flag in before.items():
        assert now[name]["values"] == flag["values"], name
        assert set(flag["choices"]) <= set(now[name]["choices"] or flag["choices"]), name
    assert all(before[name]["needed"] for name, flag in now.items() if flag["needed"])


def test_the_command_itself_keeps_its_flags(tmp_path):
    assert "kitchen-table backup" in run("--help", DATA_DIR=tmp_path)
    assert "--lan" in run("--lan", "--port", 8001, "--help", DATA_DIR=tmp_path)


def test_the_version_is_the_newest_in_the_changelog(tmp_path):
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    newest, *_ = re.findall(r"^## (\d+\.\d+\.\d+)$", changelog, re.MULTILINE)

    assert run("--version", DATA_DIR=tmp_path).strip() == newest


def test_every_setting_and_make_target_is_still_known():
    assert set(OFFERED["settings"]) - set(commands.settings()) == set()
    assert set(OFFERED["make"]) - set(commands.make_targets()) == set()


@pytest.mark.parametrize("key", OFFERED["games"])
def test_house_rules_keep_their_keys_their_defaults_and_their_values(key):
    game, before = GAMES[key], OFFERED["games"][key]
    presets = {it.key: dict(it.options) for it in game.presets}
    allowed = {it.key: it.allowed for it in game.rules}

    for name, options in before["presets"].items():
        assert game.load_options(presets[name]) == game.load_options(options), name
    assert game.load_options({}) == game.load_options(next(iter(before["presets"].values())))
    for name, values in before["allowed"].items():
        assert [value for value in values if value not in allowed[name]] == [], name


@pytest.mark.parametrize("key", OFFERED["games"])
def test_a_record_that_the_release_wrote_replays_to_the_same_totals(key):
    before = OFFERED["games"][key]

    outcome = records.replay(records.load(json.loads(before["record"])))

    assert (outcome.finished, list(outcome.totals)) == (True, before["totals"])


def test_every_module_can_still_be_imported(tmp_path):
    """In a process of its own, since some of them set a server up as they are imported."""
    code = f"for name in {OFFERED['modules']}: __import__(name); print(name)"

    said = run("shell", "--no-imports", "--command", code, DATA_DIR=tmp_path)

    assert said.split() == OFFERED["modules"]


def breaks_in(module):
    for name, before in OFFERED["names"][module].items():
        if name in INNER_STEPS.get(module, "").split():
            continue
        try:
            now = names.arguments(import_module(module), name)
        except AttributeError:
            yield f"{module}.{name} is gone"
        else:
            if before is not None and (now is None or not names.still_takes(before, now)):
                yield f"{module}.{name} took ({before}), and takes ({now})"


def test_every_public_name_is_there_and_takes_the_same_calls():
    breaks = [found for module in OFFERED["names"] for found in breaks_in(module)]

    assert not breaks, "\n".join(breaks)


@pytest.mark.parametrize("path", ["games.rules.game.Game", "games.screens.screen.Screen"])
def test_a_new_member_of_a_protocol_has_a_default(path):
    module, _, name = path.rpartition(".")
    protocol = getattr(import_module(module), name)

    for member in names.members_of(protocol):
        if f"{name}.{member}" not in OFFERED["names"][module]:
            default = getattr(protocol, member)
            assert not inspect.isfunction(default) or "return " in inspect.getsource(default)


@pytest.mark.parametrize(
    ("old", "new", "fits"),
    [
        ("a b=", "a b= c= :d=", True),
        (":a :b", "b a=", True),
        ("a b", "b a", False),
        ("a b", "a :b", False),
        ("a b=", "a b", False),
        ("a :b=", "a", False),
        ("a", "a :b", False),
        ("a **more", "a *more", False),
    ],
)
def test_the_comparison_of_arguments_tells_a_break_from_growth(old, new, fits):
    assert names.still_takes(old, new) == fits
