from html import unescape

from django.contrib.auth import get_user
from django.test import Client

from hosting.models import Site
from tests.support.tables import PASSWORD


def device_of(user):
    client = Client()
    client.force_login(user)
    return client


def who(client):
    """The name that this client is signed in with, or None."""
    return get_user(client).username or None


def text(response):
    return unescape(response.text)


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": name, "password": password, **more})


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **more})


def set_site(**fields):
    Site.objects.update_or_create(id=1, defaults=fields)


def limit(settings, name, count):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {name: (count, *settings.RATE_LIMITS[name][1:])}
