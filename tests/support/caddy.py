"""Caddy on loopback, with certificates of its own: it never asks a public authority for one."""

import shutil
import socket
import ssl
from pathlib import Path

from tests.support.environment import ROOT, environment
from tests.support.needs import need
from tests.support.processes import Process, free_port


def caddy_program():
    return need(shutil.which("caddy"), "Install Caddy (`brew install caddy`, or from conda-forge).")


class Caddy(Process):
    """Runs the project's own Caddyfile. The file `authority` vouches for its certificate."""

    def __init__(self, folder, *, port, servers):
        self.port = port
        self.http_port = free_port()
        self.authority = str(Path(folder, "caddy/pki/authorities/local/root.crt"))
        options = ["local_certs", "default_bind 127.0.0.1", f"http_port {self.http_port}"]
        env = environment(
            SITE_URL=f"https://localhost:{port}",
            SERVERS=" ".join(f"127.0.0.1:{server.port}" for server in servers),
            CADDY_OPTIONS="\n".join([*options, "grace_period 1s"]),
            XDG_DATA_HOME=folder,
            XDG_CONFIG_HOME=folder,
        )
        super().__init__([caddy_program(), "run", "--config", ROOT / "Caddyfile"], env=env)

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.authority)

    def is_ready(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as plain:
                self.tls.wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            return False
        return True
