from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import email_confirmed

        from accounts import receivers, signals

        user_logged_in.connect(receivers.signed_in)
        user_logged_out.connect(receivers.signed_out)
        signals.session_moved.connect(receivers.session_moved)
        email_confirmed.connect(receivers.address_confirmed)
