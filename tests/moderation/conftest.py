import pytest

from tests.support.staff import make_admin, make_moderator, report_message
from tests.support.tables import in_play


@pytest.fixture
def admin(db):
    return make_admin()


@pytest.fixture
def moderator(db):
    return make_moderator()


@pytest.fixture
def table(host, guest):
    return in_play(host, guest)


@pytest.fixture
def report(table, host, guest):
    """The host's, about a message of the guest's."""
    return report_message(table, by=host, about=guest)
