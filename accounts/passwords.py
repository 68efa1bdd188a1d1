"""What a password must be: Django's checks, in plainer words."""

from typing import Any

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError

from core import person_names

SHORTEST = 8
LONGEST = 200


class LongEnough(password_validation.MinimumLengthValidator):
    def __init__(self) -> None:
        super().__init__(SHORTEST)

    def get_error_message(self) -> str:
        return f"That password is too short. It needs {SHORTEST} characters or more."


class NotCommon(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return "That password is among the first that anyone would guess. Add another word."


class NotTheName:
    def validate(self, password: str, user: Any = None) -> None:
        if user and _squeezed(password) == _squeezed(user.username or ""):
            raise ValidationError(self.get_help_text(), code="password_is_the_name")

    def get_help_text(self) -> str:
        return "Your password cannot be your name, which other players see."


def _squeezed(text: str) -> str:
    return person_names.key(text).replace(" ", "")
