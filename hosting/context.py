"""What every template is given."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from hosting.models import Site


def site(request: HttpRequest) -> dict[str, object]:
    return {"site": SimpleLazyObject(Site.current)}


def messages_for_pages(request: HttpRequest) -> dict[str, object]:
    """Django's messages, withheld from background requests, since rendering consumes them."""
    return {"messages": ()} if _is_in_the_background(request) else {}


def _is_in_the_background(request: HttpRequest) -> bool:
    """Whether a script or an icon asked. Over plain http there is no `Sec-Fetch-Dest` to tell."""
    is_a_browser = request.headers.get("User-Agent", "").startswith("Mozilla/")
    wants_a_page = "text/html" in request.headers.get("Accept", "")
    return "HX-Request" in request.headers or (is_a_browser and not wants_a_page)
