"""Dates and times in the viewer's own zone, which `site/time-zone.js` puts in a cookie."""

import functools
import zoneinfo
from datetime import datetime, tzinfo
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import dateformat, timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User

COOKIE = "zone"

_names = functools.cache(zoneinfo.available_timezones)


def zone_of(user: User) -> tzinfo:
    """The zone for text written outside a request: their latest device's, or else the site's."""
    known = user.time_zone in _names()
    return zoneinfo.ZoneInfo(user.time_zone) if known else timezone.get_default_timezone()


def time_of_day(moment: datetime) -> str:
    """`7:05 pm`. Django's own formats give only `p.m.` or `PM`."""
    return dateformat.format(moment, "g:i A").lower()


class TimeZoneMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> None:
        reported, user = request.COOKIES.get(COOKIE, ""), request.user
        if reported in _names():
            timezone.activate(reported)
            if user.is_authenticated and user.time_zone != reported:
                user.time_zone = reported
                User.objects.filter(pk=user.pk).update(time_zone=reported)
        elif user.is_authenticated:
            timezone.activate(zone_of(user))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response
