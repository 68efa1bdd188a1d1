"""Tests that need more than Python say what to install. In CI they may not be skipped."""

import os

import pytest


def need(found, what_to_install):
    """Gives back `found`, if there is anything in it."""
    if found:
        return found
    if os.environ.get("CI"):
        pytest.fail(f"CI must run this test. {what_to_install}", pytrace=False)
    pytest.skip(what_to_install)
