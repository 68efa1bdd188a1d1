"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig


class ScorepadConfig(AppConfig):
    name = "scorepad"
    verbose_name = "Score pads"

    def ready(self) -> None:
        from accounts import signals as accounts
        from scorepad.services import own_data

        accounts.exporting.connect(own_data.export)
        accounts.deleting.connect(own_data.forget)
