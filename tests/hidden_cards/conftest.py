import pytest

from games.storage import store


@pytest.fixture(autouse=True)
def _keep_no_table(monkeypatch):
    """Two worlds share one revision, so a kept table would hide the swap."""
    monkeypatch.setattr(store, "TABLES_KEPT", 0)
