"""Who listens to what."""

from django.apps import AppConfig
from django.db.models.signals import post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import signals as accounts
        from accounts.models import Block
        from games.live import publishing
        from games.services import people, signals

        signals.table_changed.connect(publishing.table_changed)
        signals.home_changed.connect(publishing.home_changed)
        signals.nudged.connect(publishing.nudged)
        accounts.told.connect(publishing.told)
        accounts.access_changed.connect(publishing.access_changed)

        accounts.barred.connect(people.cover_for)
        accounts.renamed.connect(people.show_new_name)
        accounts.exporting.connect(people.export)
        accounts.deleting.connect(people.give_up_seats)
        post_save.connect(people.part, sender=Block)
