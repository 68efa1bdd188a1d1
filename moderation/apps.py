"""The app, and the admin site that it gives the project."""

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"
    default = True

    def ready(self) -> None:
        from accounts import higher_apps, signals
        from moderation.admin.registry import register_all
        from moderation.services import account_data, roles, seat_recovery
        from notifications.delivery import bursts

        register_all()
        higher_apps.account_data = account_data
        signals.return_asked.connect(seat_recovery.tell_the_admins)
        bursts.wanted_checks.append(seat_recovery.still_wanted)
        post_migrate.connect(roles.restore_group, sender=self)  # A flush sends it too.


class AdminConfig(admin_apps.SimpleAdminConfig):
    """The admin without autodiscovery, so that no library can add a model to it."""

    default_site = "moderation.admin.site.AdminSite"
