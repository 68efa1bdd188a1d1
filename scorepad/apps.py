"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig


class ScorepadConfig(AppConfig):
    name = "scorepad"
    verbose_name = "Score pads"
