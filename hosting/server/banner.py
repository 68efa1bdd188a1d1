"""What the server prints once it is listening."""

import io
import shutil
import sys
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit

import segno
from django.conf import settings

from hosting import first_run
from hosting.network import is_private, reach_of


def lines(address: str, port: int, *, in_production: bool) -> list[str]:
    on_the_network = address in ("0.0.0.0", "::")
    here = f"http://127.0.0.1:{port}" if on_the_network else settings.HOME_URL
    said = [f"Kitchen Table is running at {here}/"]
    if in_production:  # Its output is a log, which must not hold the set-up link.
        return said
    if settings.SITE_URL:
        said.append(f"Its public address is {settings.SITE_URL}/")
    is_https_only = settings.HTTPS and not settings.HOME_ACCESS
    if is_https_only:
        said.append("Use that address at home too. For plain http at home, set HOME_ACCESS=yes.")
    elif on_the_network:
        said += _for_the_home_network()
    elif reach_of(address) == "computer" and not settings.SITE_URL:
        said.append(f"Only this computer can open it. For the home network: {_command()} --lan")
    start = settings.SITE_URL if is_https_only else here
    return [*said, "", *_about_the_admin(start), "", *_closing()]


def _for_the_home_network() -> list[str]:
    if settings.HOME_URL.startswith("http://127."):
        return ["This computer does not seem to be on a network. Connect it, and start again."]
    url = f"{settings.HOME_URL}/"
    said = [f"On the home network, open {url} or point a camera at this:", _qr_code(url)]
    if settings.LAN_ONLY and not is_private(urlsplit(url).hostname or ""):
        said.append(
            "That is not a private address, and --lan turns away devices that have none. "
            "To serve them over plain http anyway, use --bind 0.0.0.0 in its place."
        )
    return said


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=blocks)
    return drawing.getvalue().rstrip("\n")


def _about_the_admin(start: str) -> list[str]:
    if not first_run.is_open():
        return [
            f"The admin pages are at {start}/admin/ (a new admin: {_command()} createsuperuser)"
        ]
    return [
        "To make the admin account, open this link. It works once:",
        f"    {start}{first_run.path()}",
        f"Or make a superuser in a terminal: {_command()} createsuperuser",
    ]


def _command() -> str:
    """The command as the host must type it. After `make run` it is in .venv, off the PATH."""
    beside_python = Path(sysconfig.get_path("scripts"), "kitchen-table")
    return "kitchen-table" if shutil.which("kitchen-table") else str(beside_python)


def _closing() -> list[str]:
    return [f"Your data is in {settings.DATA_DIR}", "Press Ctrl+C to stop. Nothing is lost."]
