"""All that the first release offered to programs is still there. More may be added."""

import json
import re

import pytest
from django.urls import resolve, reverse

from accounts.models import User
from games.catalogue import GAMES
from games.rules import records
from tests.hosting.backups.family import run
from tests.release import fixture
from tests.release.interface import commands, conversation, routes
from tests.support.environment import ROOT

OFFERED = fixture.offered()
# The release answered here with a view that had no route name. The named route now does its job.
NAMED_SINCE = {"/admin/login/": "admin:login"}


def test_every_route_keeps_its_name_its_address_and_its_methods(client, db):
    client.force_login(User.objects.create_superuser("Admin"))
    for path, route in OFFERED["routes"].items():
        assert reverse(route["name"], kwargs=route["values"]) == path
        assert resolve(path).view_name == NAMED_SINCE.get(path, route["reaches"])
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


def test_the_five_documented_names_of_records_read_replay_refuse_and_build():
    written = json.loads(OFFERED["games"]["castelino"]["record"])
    record = records.read(json.dumps(written).encode())
    rounds = [(it.seed, it.moves) for it in record.rounds]

    assert records.replay(record).finished
    assert records.build(record.game, record.options, record.names, record.first, rounds) == written
    with pytest.raises(records.InvalidRecord):
        records.read(b"[]")
    del written["rounds"][0]["moves"][0]
    with pytest.raises(records.IllegalRecordedMove):
        records.replay(records.read(json.dumps(written).encode()))
