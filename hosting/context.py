"""What every template is given."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from hosting.models import Site


def site(request: HttpRequest) -> dict[str, object]:
    return {"site": SimpleLazyObject(Site.current)}
