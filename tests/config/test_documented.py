import pytest
from django.conf import settings

from tests.support.environment import ROOT, SETTINGS


def manual(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_is_in_the_manual(name):
    assert f"`{name}`" in manual("settings.md") + manual("limits.md")


@pytest.mark.parametrize("name", settings.RATE_LIMITS)
def test_every_rate_is_in_the_manual(name):
    assert f"{name}`" in manual("limits.md").lower()
