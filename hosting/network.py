"""Which addresses are this computer's, which are the home's, and which are the world's."""

import ipaddress
import socket
from typing import Literal

Reach = Literal["computer", "home", "anywhere"]

HOME_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal")
UNUSED_ADDRESS = "192.0.2.1"  # Reserved for documentation.


def lan_address() -> str | None:
    """This computer's address on its network, if it is on one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # For UDP this only looks up a route: no packet is sent.
            probe.connect((UNUSED_ADDRESS, 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def home_hosts() -> list[str]:
    """The names that this computer may go by at home, as ALLOWED_HOSTS spells them."""
    return [host for host in (lan_address(), socket.gethostname(), *HOME_SUFFIXES) if host]


def reach_of(host: str) -> Reach:
    """From where a host name or address can be opened."""
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "home" if "." not in host or host.endswith(HOME_SUFFIXES) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "home"
