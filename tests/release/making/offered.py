"""Writes down what the release offers to programs."""

# ruff: noqa: E402 (Django is set up before its models are imported.)

import json

import django

django.setup()

from django.conf import settings
from django.test import Client
from django.urls import resolve

from accounts.models import User
from games.bots.match import play_game
from games.rules.registry import GAMES
from hosting.models import Site
from tests.support.servers import Server

from .. import fixture
from ..interface import commands, conversation, routes

SHORT = {"castelino": {"rounds": 2}, "hand-and-foot": {"melts": [50], "teams": 2}}


def every_route():
    admin, client = User.objects.create_superuser("Admin"), Client()
    client.force_login(admin)
    return {
        path: {
            "name": name,
            "values": values,
            "reaches": resolve(path).view_name,
            "methods": routes.methods(client, path),
        }
        for name, values, path in routes.examples()
    }


def of_game(game):
    match = play_game(game, game.load_options(SHORT[game.key]), ["steady"] * 4, seed=1, first=0)
    return {
        "presets": {
            it.key: game.dump_options(game.load_options(dict(it.options))) for it in game.presets
        },
        "allowed": {
            it.key: [it.allowed[0], it.allowed[-1]] if len(it.allowed) > 20 else list(it.allowed)
            for it in game.rules
        },
        "record": json.dumps(match.record),
        "totals": match.totals,
    }


def lines(value, depth=2):
    """JSON with a line for each route or command."""
    if not (isinstance(value, dict) and depth):
        return json.dumps(value)
    parts = (f"{json.dumps(key)}: {lines(it, depth - 1)}" for key, it in value.items())
    return "{\n" + ",\n".join(parts) + "\n}"


Site.objects.create(name="Our table", is_set_up=True)
with Server(DATA_DIR=settings.DATA_DIR, BOT_PACE=3600) as site:
    heard = conversation.what_is_heard(site)
offered = {
    "routes": every_route(),
    "socket": heard,
    "commands": {name: commands.flags(name) for name in commands.ours()},
    "make": commands.make_targets(),
    "settings": commands.settings(),
    "games": {key: of_game(game) for key, game in GAMES.items()},
}
fixture.OFFERED.write_text(lines(offered) + "\n", "utf-8")
