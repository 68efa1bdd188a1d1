"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import signals as accounts
        from accounts.services.invitations import link_checks
        from games import signals
        from games.live import publisher
        from games.selectors import codes
        from games.services import account_changes, host_notes, rematches
        from games.services.locked import table_calls
        from notifications.delivery import bursts

        signals.table_changed.connect(publisher.table_changed)
        signals.table_changed.connect(rematches.withdraw_rematch)
        signals.table_changed.connect(host_notes.follow_the_host)
        signals.ended_tables_changed.connect(publisher.ended_tables_changed)
        signals.game_finished.connect(table_calls.game_over)
        signals.home_changed.connect(publisher.home_changed)
        signals.nudged.connect(publisher.nudged)
        signals.chat_read.connect(publisher.chat_read)
        accounts.told.connect(publisher.told)
        accounts.withdrawn.connect(publisher.withdrawn)
        accounts.return_asked.connect(publisher.return_asked)
        accounts.return_answered.connect(publisher.return_answered)
        accounts.access_changed.connect(publisher.access_changed)
        accounts.blocking.connect(publisher.blocking)

        accounts.barred.connect(account_changes.cover_for)
        accounts.opened_by_admin.connect(account_changes.tell_shared_tables)
        accounts.renamed.connect(account_changes.show_new_name)
        accounts.picture_changed.connect(account_changes.show_new_picture)
        accounts.blocking.connect(account_changes.part)
        link_checks.append(codes.any_link_invites)

        bursts.wanted_checks.append(table_calls.still_wanted)
