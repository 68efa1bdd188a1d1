"""The project's commands with their flags, its `make` targets, and its settings."""

import re
from pathlib import Path

from django.core.management import get_commands, load_command_class

import config.settings

PACKAGES = ("accounts", "config", "games", "hosting", "moderation", "notifications")


def ours():
    return sorted(name for name, app in get_commands().items() if app in PACKAGES)


def flags(command):
    """By flag, or by the place of a plain argument: how many values, and whether it is needed."""
    parser = load_command_class(get_commands()[command], command).create_parser("", command)
    places = iter(range(len(parser._actions)))
    return {
        name: {"values": it.nargs, "needed": it.required, "choices": sorted(it.choices or ())}
        for it in parser._actions
        for name in it.option_strings or [f"argument {next(places)}"]
    }


def make_targets():
    makefile = Path(config.settings.__file__).parent.parent / "Makefile"
    return sorted(re.findall(r"^([a-z-]+):", makefile.read_text("utf-8"), re.MULTILINE))


def settings():
    return sorted(config.settings.env.asked)
