"""The product's settings, with the clock at the fixture's date and no static files to collect."""

import time_machine

from config.settings import *  # noqa: F403

from .fixture import DATE

CLOCK = time_machine.travel(DATE).start()

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
MIDDLEWARE = [it for it in MIDDLEWARE if "static" not in it.lower()]  # noqa: F405
