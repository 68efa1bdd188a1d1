"""The app's configuration, which connects it to the apps below."""

from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from accounts.services.invitations import link_checks
        from daily.selectors import people
        from daily.services import attempts, reminders
        from games import daily_seeds, signals
        from notifications.delivery import bursts

        daily_seeds.seed_for = attempts.seed_for
        signals.daily_finished.connect(attempts.record_result)
        link_checks.append(people.any_link_invites)
        bursts.wanted_checks.append(reminders.still_wanted)
