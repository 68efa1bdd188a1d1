"""The fields that several forms share."""

from typing import Any

from django import forms
from django.http import HttpRequest

from accounts import passwords
from core import person_names

# A tablet would otherwise "correct" a password that is on show.
_AS_TYPED = {"autocorrect": "off", "spellcheck": "false"}

SEEN_BY_OTHERS = "Other players see it, and you sign in with it. Spaces are fine."


class RequestForm(forms.Form):
    """A form that is bound if its request is a POST."""

    def __init__(self, request: HttpRequest, *, answered: bool = True, **kwargs: Any) -> None:
        super().__init__(request.POST if answered and request.method == "POST" else None, **kwargs)
        self.request = request


def name(help_text: str = "") -> forms.CharField:
    """Invisible characters are kept, so that an account's stricter rules can refuse them."""
    return person_names.NameField(
        "Your name",
        help_text=help_text,
        cleaner=person_names.tidy,
        autocomplete="username",
        error_messages={"required": "Type your name."},
    )


def password(label: str = "Password") -> forms.CharField:
    return _password(label, "current-password", help_text="", keep=False)


def new_password(label: str = "New password") -> forms.CharField:
    advice = f"{passwords.SHORTEST} characters or more. Two or three words make a good one."
    return _password(label, "new-password", help_text=advice, keep=True)


def email(label: str, *, help_text: str = "", required: bool = False) -> forms.EmailField:
    return forms.EmailField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


def _password(label: str, autocomplete: str, *, help_text: str, keep: bool) -> forms.CharField:
    attrs = {"autocomplete": autocomplete, "autocapitalize": "none", **_AS_TYPED}
    return forms.CharField(
        label=label,
        help_text=help_text,
        strip=False,
        max_length=passwords.LONGEST,
        error_messages={"required": "Type a password."},
        widget=forms.PasswordInput(attrs, render_value=keep),
    )
