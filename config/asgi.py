"""The site as an ASGI application: pages go to Django, and sockets to the live tables."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from hosting.proxy import behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

pages = get_asgi_application()


async def sockets(*args):  # type: ignore[no-untyped-def]  # noqa
    await import_string("games.live.routing.application")(*args)


application = behind_proxy(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
