"""A rate limit as a form's error, so that nothing typed is lost."""

from http import HTTPStatus

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import BaseForm

from core import limits

_CODE = "limit"


def spend(name: str, key: str) -> None:
    try:
        limits.spend(name, key)
    except limits.LimitReached as reached:
        raise ValidationError(str(reached), code=_CODE) from None


def status_of(form: BaseForm) -> int:
    limited = form.has_error(NON_FIELD_ERRORS, _CODE)
    return HTTPStatus.TOO_MANY_REQUESTS if limited else HTTPStatus.OK
