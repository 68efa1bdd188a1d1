import pytest

from core.cache import ForgivingRedisCache


def test_while_redis_is_away_the_cache_is_empty_and_afterwards_it_works_again(redis):
    cache = ForgivingRedisCache(redis.url, {})
    cache.set("here", 1)
    redis.kill()

    cache.set_many({"here": 2})
    cache.delete_many(["here"])
    assert cache.add("here", 3)
    assert (cache.get("here", "nobody"), cache.get_many(["here"])) == ("nobody", {})
    with pytest.raises(ValueError, match="not in the cache"):
        cache.incr("here")

    redis.start()
    cache.set("here", 4)
    assert cache.incr("here") == 5
