"""A short list of time zones, which starts with the device's."""

import functools
import zoneinfo

from django import forms
from django.utils import timezone

COMMON = {
    "Pacific/Honolulu": "Hawaii",
    "America/Anchorage": "Alaska",
    "America/Los_Angeles": "Pacific time (Los Angeles, Vancouver)",
    "America/Phoenix": "Arizona",
    "America/Denver": "Mountain time (Denver, Calgary)",
    "America/Chicago": "Central time (Chicago, Winnipeg)",
    "America/New_York": "Eastern time (New York, Toronto)",
    "America/Halifax": "Atlantic time (Halifax)",
    "America/Sao_Paulo": "São Paulo",
    "Europe/London": "Britain and Ireland",
    "Europe/Paris": "Central Europe",
    "Europe/Athens": "Eastern Europe",
    "Africa/Johannesburg": "South Africa",
    "Asia/Dubai": "Dubai",
    "Asia/Kolkata": "India",
    "Asia/Singapore": "Singapore, China and Perth",
    "Asia/Tokyo": "Japan and Korea",
    "Australia/Sydney": "Sydney and Melbourne",
    "Pacific/Auckland": "New Zealand",
    "UTC": "UTC",
}

_every_zone = functools.cache(zoneinfo.available_timezones)


class TimeZoneField(forms.ChoiceField):
    """It accepts any zone, since the page may have been drawn while the device was in another."""

    default_error_messages = {"invalid_choice": "Choose a time zone from the list."}

    def valid_value(self, value: str) -> bool:
        return value in _every_zone()


def choices(current: str) -> list[tuple[str, str]]:
    device = timezone.get_current_timezone_name()
    others = [(it, _name(it)) for it in dict.fromkeys([current, *COMMON]) if it != device]
    return [(device, f"This device’s: {_name(device)}"), *others]


def _name(zone: str) -> str:
    return COMMON.get(zone) or zone.rpartition("/")[2].replace("_", " ")
