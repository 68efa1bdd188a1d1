"""The Redis cache. It holds only counters and presence, so play goes on while Redis is away."""

import functools
import logging
import time
from collections.abc import Callable
from typing import Any

import redis
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.5
REST_SECONDS = 1.0
# One atomic step: Django's check-then-increment can revive an expired key, with no expiry.
ADD_IF_PRESENT = """
if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end
"""
COUNT_IN_PERIOD = """
local count = redis.call('incr', KEYS[1])
if count == 1 then
  redis.call('expire', KEYS[1], ARGV[1])
  redis.call('set', KEYS[2], ARGV[2], 'ex', ARGV[1])
end
return count
"""


@functools.cache
def shared_client(url: str) -> redis.Redis:
    """One client for the process. Django would open a connection for each ASGI request."""
    return redis.Redis.from_url(
        url,
        socket_connect_timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


class SharedClient(RedisCacheClient):
    _servers: list[str]

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return shared_client(self._servers[0])

    def incr(self, key: Any, delta: int) -> Any:
        return self.get_client().eval(ADD_IF_PRESENT, 1, key, delta)


class ForgivingRedisCache(RedisCache):
    """A Redis cache that behaves as an empty one while Redis is unreachable."""

    resting_until: dict[str, float] = {}

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self._class = SharedClient
        self.url = server

    def attempt(self, call: Callable[[], Any], otherwise: Any) -> Any:
        if time.monotonic() < self.resting_until.get(self.url, 0):
            return otherwise
        try:
            return call()
        except redis.RedisError as error:
            logger.warning("Redis did not answer: %s", error)
            if isinstance(error, redis.TimeoutError):  # Back off, or each move would wait as long.
                self.resting_until[self.url] = time.monotonic() + REST_SECONDS
            return otherwise

    def count(self, counter: str, began: str, seconds: int) -> int | None:
        """Adds one in a single round trip, or gives None while Redis is away.

        The first use starts a period, and notes when under the key `began`.
        """
        keys = self.make_key(counter), self.make_key(began)
        script = functools.partial(shared_client(self.url).eval, COUNT_IN_PERIOD, len(keys), *keys)
        total: int | None = self.attempt(lambda: script(seconds, int(time.time())), None)
        return total

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self.attempt(functools.partial(super().get, key, default, version), default)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        total = self.attempt(functools.partial(super().incr, key, delta, version), None)
        if total is None:
            raise ValueError("The key is not in the cache.")
        return int(total)

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().add, *args, **kwargs), True)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().set, *args, **kwargs), None)

    def touch(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().touch, *args, **kwargs), False)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().delete, *args, **kwargs), False)

    def has_key(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().has_key, *args, **kwargs), False)

    def get_many(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().get_many, *args, **kwargs), {})

    def set_many(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().set_many, *args, **kwargs), [])

    def delete_many(self, *args: Any, **kwargs: Any) -> Any:
        return self.attempt(functools.partial(super().delete_many, *args, **kwargs), None)
