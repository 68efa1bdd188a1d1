"""An HTTPS push service on loopback, as the fixture `push_service`."""

import json
import secrets
import ssl
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

import http_ece
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.test import Client
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from notifications.delivery import push


@dataclass
class Push:
    headers: Message
    payload: dict  # Decrypted: title, body, path and tag.


@dataclass
class Device:
    """A browser's side of a subscription, and what the service answers for it."""

    endpoint: str
    key: ec.EllipticCurvePrivateKey = field(
        default_factory=lambda: ec.generate_private_key(ec.SECP256R1())
    )
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    client: Client = field(default_factory=Client)
    status: int = 201
    location: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    reason: str = ""
    tries: int = 0
    received: list[Push] = field(default_factory=list)

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return {
            "endpoint": self.endpoint,
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self.secret),
        }

    @property
    def payloads(self):
        return [message.payload for message in self.received]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.tries += 1
        status = 413 if len(body) > 4096 else device.status
        if status == 201:
            text = http_ece.decrypt(body, private_key=device.key, auth_secret=device.secret)
            device.received.append(Push(self.headers, json.loads(text)))
        reason = device.reason.encode()
        self.send_response_only(status)
        for name, value in {"Location": device.location, **device.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(reason)))
        self.end_headers()
        self.wfile.write(reason)

    def log_message(self, *_):
        """Keeps the tests' output clean."""


class PushService(ThreadingHTTPServer):
    """`settings` is for `start_site`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        certificate = folder / "push.pem"
        certificate.write_bytes(self_signed())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.environment = {"REQUESTS_CA_BUNDLE": str(certificate), "no_proxy": "127.0.0.1"}
        self.settings = {"PUSH_HOSTS": self.host, "PUSH_DELAY": 0, **self.environment}
        self.devices = {}

    def new_device(self):
        path = f"/send/{secrets.token_urlsafe()}"
        self.devices[path] = Device(f"https://{self.host}{path}")
        return self.devices[path]

    def subscribe(self, user):
        """A new device, signed in as `user`, with notifications turned on."""
        device = self.new_device()
        device.client.force_login(user)
        assert device.client.post(reverse("push-on"), device.subscription).status_code == 204
        return device

    def collect(self):
        """Runs the push chore in this process."""
        while push.send_due():
            pass


def self_signed():
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Test push service")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False
        )
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)


@pytest.fixture
def push_service(settings, monkeypatch, tmp_path):
    with PushService(tmp_path) as service:
        settings.PUSH_HOSTS = [service.host]
        settings.NOTIFICATION_DELAYS = settings.NOTIFICATION_DELAYS | {"push": 0}
        for name, value in service.environment.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        yield service
        service.shutdown()
