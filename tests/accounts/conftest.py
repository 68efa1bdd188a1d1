import pytest

from accounts import signals
from accounts.models import User
from accounts.services import names
from tests.support.tables import PASSWORD


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("Admin", password=PASSWORD)


@pytest.fixture
def newcomer(db):
    """Someone who came by a table's link, and has no password."""
    return names.register(name="Newcomer")


@pytest.fixture
def access_changes(transactional_db):
    """The names of those for whom `access_changed` has been sent."""
    heard = []

    def hear(user, **_):
        heard.append(user.name)

    signals.access_changed.connect(hear)
    yield heard
    signals.access_changed.disconnect(hear)
