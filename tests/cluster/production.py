"""docker-compose.yml's own commands and settings, and its Caddyfile, as plain processes."""

import json
import secrets
import shutil
import subprocess
from contextlib import ExitStack

from tests.support.caddy import Caddy, caddy_program
from tests.support.environment import ROOT, environment
from tests.support.http_pages import Visitor
from tests.support.needs import need
from tests.support.processes import free_port
from tests.support.servers import Server, Worker, kitchen_table
from tests.support.sockets import Socket
from tests.support.stores import Redis


def compose_config(folder, **variables):
    """From an empty project folder, so that a real .env in the checkout is not read."""
    program = need(shutil.which("docker-compose"), "Install docker-compose (conda-forge has it).")
    place = ["--file", ROOT / "docker-compose.yml", "--project-directory", folder]
    env = environment()
    env.pop("POSTGRES_PASSWORD", None)
    command = [program, *place, "config", "--format", "json"]
    return subprocess.run(command, env=env | variables, capture_output=True, text=True)


def services(folder, url):
    chosen = {name: secrets.token_urlsafe(50) for name in ("SECRET_KEY", "POSTGRES_PASSWORD")}
    done = compose_config(folder, SITE_URL=url, **chosen)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


class Production(ExitStack):
    """Only addresses differ: each part is on a loopback port, not on Compose's network."""

    def __init__(self, folder, database_url, **settings):
        super().__init__()
        caddy_program()
        self.folder, self.port = folder, free_port()
        self.url = f"https://localhost:{self.port}"
        self.services = services(folder, self.url)
        self.settings = self.services["web1"]["environment"] | settings
        self.settings |= {
            "DATABASE_URL": database_url,
            "DATA_DIR": folder / "data",
            "TRUSTED_PROXIES": "127.0.0.1",
            "DJANGO_SETTINGS_MODULE": "config.settings",
        }
        del self.settings["PORT"]

    def arguments(self, service):
        program, *arguments = self.services[service]["command"]
        assert program == "kitchen-table"
        local = {"0.0.0.0": "127.0.0.1", "/tmp/heartbeat": self.folder / "heartbeat"}
        return [local.get(argument, argument) for argument in arguments]

    def start(self):
        self.redis = self.enter_context(Redis())
        self.settings["REDIS_URL"] = self.redis.url
        self.run(*self.arguments("migrate"))
        self.servers = [Server(*self.arguments(name), **self.settings) for name in ("web1", "web2")]
        self.worker = Worker(*self.arguments("worker")[1:], **self.settings)
        for process in (*self.servers, self.worker):  # All at once, as Compose starts them.
            self.callback(process.stop)
            process.launch()
        for process in (*self.servers, self.worker):
            process.wait()
        self.caddy = self.enter_context(Caddy(self.folder, port=self.port, servers=self.servers))

    @property
    def logs(self):
        return "".join(process.log for process in (*self.servers, self.worker, self.caddy))

    def run(self, *arguments):
        done = kitchen_table(*arguments, **self.settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def visitor(self, source=None):
        return Visitor(self.url, verify=self.caddy.authority, source=source)

    def socket(self, path, key, server=None):
        """Through Caddy, or straight to one server."""
        if server:
            return Socket(server.url, path, key=key, origin=self.url)
        return Socket(self.url, path, key=key, ssl=self.caddy.tls)
