from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out

from accounts import signals


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from notifications import receivers

        user_logged_out.connect(receivers.signed_out)
        signals.session_moved.connect(receivers.session_moved)
        signals.kept.connect(receivers.kept)
