"""Reading settings from the environment, so that a bad value is refused by name."""

import ipaddress
import math
import zoneinfo
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
Rate = tuple[int, int, str]

YES = ("1", "on", "true", "yes")
NO = ("0", "off", "false", "no")


def bad_setting(name: str, wanted: str) -> ImproperlyConfigured:
    """The value is left out, since it may hold a password."""
    return ImproperlyConfigured(f"The setting {name} must be {wanted}.")


class Environment(environ.Env):
    def get_value(self, var: str, cast: Any = None, *args: Any, **kwargs: Any) -> Any:
        """A blank counts as unset, which is how Compose passes on a variable that it lacks."""
        text = self.ENVIRON.get(var, "").strip()
        if not text and "default" in kwargs and kwargs["default"] is not self.NOTSET:
            return kwargs["default"]
        if text and cast is bool:
            if text.lower() not in YES + NO:
                raise bad_setting(var, "yes or no")
            return text.lower() in YES
        if text and cast in (int, float):
            return _number(var, text, cast)
        if text and cast in (str, None):
            return text  # As typed: django-environ would read a leading $ as another variable.
        return super().get_value(var, cast, *args, **kwargs)

    def read_file(self, path: Path) -> None:
        """Adds NAME=value lines. What is already in the environment wins."""
        try:
            lines = path.read_text(encoding="utf-8-sig").splitlines()
        except OSError:
            return
        except UnicodeError:
            raise ImproperlyConfigured(f"Save {path} as plain UTF-8 text.") from None
        for number, line in enumerate(map(str.strip, lines), start=1):
            if not line or line.startswith("#"):
                continue
            name, equals, value = map(str.strip, line.partition("="))
            if not (equals and name.isidentifier()) or "\0" in value:
                raise ImproperlyConfigured(f"Line {number} of {path} must read NAME=value.")
            if not self.ENVIRON.get(name.upper()):
                self.ENVIRON[name.upper()] = value.strip("\"'")

    def port(self, name: str, default: int) -> int:
        port: int = self.int(name, default=default)
        if not 1 <= port <= 65535:
            raise bad_setting(name, "a number from 1 to 65535")
        return port

    def time_zone(self, name: str, default: str) -> str:
        zone: str = self.str(name, default=default)
        if zone != default and zone not in zoneinfo.available_timezones():
            raise bad_setting(name, "the name of a time zone, such as America/Chicago")
        return zone

    def address(self, name: str, schemes: tuple[str, ...], example: str) -> str:
        """A URL with one of these schemes, or "" when it is not set."""
        url: str = self.str(name, default="")
        try:
            parts = urlsplit(url)
            good = not url or (parts.scheme in schemes and parts.port != 0)
        except ValueError:
            good = False
        if not good:
            raise bad_setting(name, f"an address such as {example}")
        return url

    def origin(self, name: str) -> str:
        """A site's address as a browser's Origin header spells it, or "" when it is not set."""
        example = "https://cards.example.com"
        url = self.address(name, ("http", "https"), example).lower().rstrip("/")
        if not url:
            return ""
        parts = urlsplit(url)
        bare = url == f"{parts.scheme}://{parts.netloc}" and not set(url) & set("@ ")
        if not (parts.hostname and bare and url.isascii()):
            raise bad_setting(name, f"an address with nothing after the name, such as {example}")
        return url.removesuffix(":443" if parts.scheme == "https" else ":80")

    def networks(self, name: str, default: list[str]) -> list[Network]:
        try:
            listed = self.list(name, default=default)
            return [ipaddress.ip_network(item.strip(), strict=False) for item in listed]
        except ValueError:
            raise bad_setting(name, "addresses or networks, such as 10.0.0.0/8") from None

    def rates(self, defaults: dict[str, Rate]) -> dict[str, Rate]:
        """Each rate, unless LIMIT_<NAME> replaces it with `count` or `count/seconds`."""
        return {name: self._rate(name, *rate) for name, rate in defaults.items()}

    def _rate(self, name: str, count: int, seconds: int, what: str) -> Rate:
        variable = "LIMIT_" + name.upper().replace("-", "_")
        wanted_count, _, wanted_seconds = self.str(variable, default=str(count)).partition("/")
        try:
            count, seconds = int(wanted_count), int(wanted_seconds or seconds)
        except ValueError:
            count = 0
        if count < 1 or seconds < 1:
            raise bad_setting(variable, "a count, or count/seconds, such as 100/60")
        return count, seconds, what


def _number(name: str, text: str, kind: type[int] | type[float]) -> float:
    try:
        number = kind(text)
    except ValueError:
        number = -1
    if not 0 <= number < math.inf:
        raise bad_setting(name, "a whole number" if kind is int else "a number, 0 or more")
    return number
