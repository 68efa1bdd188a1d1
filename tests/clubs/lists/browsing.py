"""Using a list's page as a browser would."""

import io
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from tests.games.views.pages import client_of, url
from tests.support.markup import parsed

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


class ListPage:
    def __init__(self, user, route, club, brought):
        """Text is pasted, and bytes are uploaded."""
        self.client, self.path = client_of(user), url(route, club)
        is_text = isinstance(brought, str)
        self._post({"names": brought} if is_text else {"file": SimpleUploadedFile("a", brought)})

    def fields(self):
        found = {}
        for it in self.page.select("#list input, #list select"):
            if it.name == "select":
                found[it["name"]] = (it.select_one("[selected]") or it.option)["value"]
            elif it.get("type") not in ("checkbox", "radio") or it.has_attr("checked"):
                found[it["name"]] = it.get("value", "on" if it.get("type") == "checkbox" else "")
        return found

    def send(self, changes=()):
        """A field that is changed to None is not sent, like an unticked box."""
        fields = self.fields() | dict(changes)
        return self._post({name: it for name, it in fields.items() if it is not None})

    def save(self, changes=()):
        return self.send({"save": self.page.select_one("[name=save]")["value"], **dict(changes)})

    def texts(self, selector):
        return [" ".join(it.text.split()) for it in self.page.select(selector)]

    def _post(self, data):
        self.response = self.client.post(self.path, data)
        if self.response.status_code != 302:
            self.page = parsed(self.response.text)
        return self
