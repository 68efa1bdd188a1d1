"""Reading pages as a person does, through Django's test client."""

import html
import re
from html.parser import HTMLParser

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

HTMX = {"HX-Request": "true"}


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def url(name, *args):
    return reverse(name, args=[getattr(arg, "pk", arg) for arg in args])


def words(response):
    return " ".join(html.unescape(strip_tags(response.getvalue().decode())).split())


def read(user, name, *args, **query):
    response = client_of(user).get(url(name, *args), query, follow=True)
    assert response.status_code == 200
    return words(response)


def tap(user, name, /, *args, **fields):
    """Post as htmx does."""
    return client_of(user).post(url(name, *args), fields, headers=HTMX)


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


def without_tokens(response):
    return re.sub(r"[A-Za-z0-9]{64}", "", response.text)


def fields_of(response, form_id):
    """What a browser would send if this form were submitted untouched."""
    reader = _FormReader(form_id)
    reader.feed(response.text)
    return reader.fields


class _FormReader(HTMLParser):
    def __init__(self, form_id):
        super().__init__()
        self.form_id, self.inside, self.select, self.fields = form_id, False, None, {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == self.form_id
        elif not self.inside:
            return
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.fields):
            self.fields[self.select] = attrs["value"]
        elif tag == "input" and attrs["type"] not in ("checkbox", "radio"):
            self.fields[attrs["name"]] = attrs.get("value", "")
        elif tag == "input" and "checked" in attrs:
            self.fields[attrs["name"]] = attrs.get("value", "on")
