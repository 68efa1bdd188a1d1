import pytest
from django.core.cache import cache

from tests.support.tables import register

pytest_plugins = ["tests.support.fixtures", "tests.support.mail", "tests.support.push"]


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def host(db):
    return register("Host")


@pytest.fixture
def guest(db):
    return register("Guest")


@pytest.fixture
def third(db):
    return register("Third")


@pytest.fixture
def outsider(db):
    return register("Outsider")
