import re

import pytest
from django.conf import settings
from django.utils.text import slugify

from tests.support.environment import ROOT, SETTINGS


def manual(page):
    return (ROOT / "docs/hosts" / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_is_in_the_manual(name):
    assert f"`{name}`" in manual("settings.md") + manual("limits.md")


@pytest.mark.parametrize("name", settings.RATE_LIMITS)
def test_every_rate_is_in_the_manual(name):
    assert f"{name}`" in manual("limits.md").lower()


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading():
    links = [
        (page, target, heading)
        for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
        for target, heading in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    ]

    def leads(page, target, heading):
        file = page.parent / target if target else page
        if not heading or not file.exists():
            return file.exists()
        return heading in map(slugify, re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M))

    assert links
    assert [link for link in links if not leads(*link)] == []
