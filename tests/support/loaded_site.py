"""Importing this loads all of the site that can be shared across a fork. See warm_servers.py."""

import gc
import sys
from importlib import import_module

import django
from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse
from django.utils.module_loading import import_string

from hosting.static_storage import collect_if_changed
from tests.support.environment import ROOT

django.setup()
reverse("healthz")
MigrationLoader(None)
for name in (*settings.CHORES, *settings.MIDDLEWARE):
    import_string(name)
for name in ("games.live.routing", "twisted.web.http", "autobahn.twisted.websocket"):
    import_module(name)
for folder in (*settings.TEMPLATES[0]["DIRS"], *ROOT.glob("games/*/templates")):
    for file in folder.rglob("*.html"):
        get_template(file.relative_to(folder).as_posix())
collect_if_changed()
import_string(settings.ASGI_APPLICATION)  # It lists the static files, so they are collected first.
assert "twisted.internet.reactor" not in sys.modules, "Each server needs a reactor of its own."
gc.freeze()
