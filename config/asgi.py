"""The site as an ASGI application: pages go to Django, and sockets to the live tables."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from hosting.proxy import behind_proxy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from games.live.routing import application as sockets  # noqa: E402 (It needs Django set up.)

application = behind_proxy(ProtocolTypeRouter({"http": pages, "websocket": sockets}))
