"""Django's PostgreSQL backend, with a pool that notices a restart at once.

The pool's own health check costs a round trip for every move, and after a restart it sleeps longer
for each dead connection that it finds.
"""

import selectors
from typing import Any

from django.db.backends.postgresql import base


def was_dropped(connection: Any) -> bool:
    """Whether the server closed this connection: an idle one otherwise has nothing to read."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(timeout=0))


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and was_dropped(connection):
            connection.close()
            self.pool.putconn(connection)
            connection = super().get_new_connection(conn_params)
        return connection
