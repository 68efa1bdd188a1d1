"""What must hold of any release's site once it is upgraded. Django is set up on that site."""

import json
import tempfile
from io import StringIO
from pathlib import Path

from django.core.management import call_command
from django.test import Client

from games.models import Status, Table
from tests.release import fixture, rows
from tests.release.pages import Page, browser, numbers_in
from tests.support.tables import play_game


class Checks:
    def __init__(self, release, rewritten):
        """`rewritten` has, by model, the columns that a migration may work out again."""
        self.shown, self.rewritten = release.shown, rewritten
        self.people, self.tables = self.shown["people"], self.shown["tables"]

    def browser(self, name):
        return browser(self.people[name]["cookies"])

    def get(self, name, path):
        answer = self.browser(name).get(path)
        assert answer.status_code == 200, (name, path, answer.status_code)
        return answer

    def text(self, name, path):
        return Page(self.get(name, path).text).text()

    def path(self, table):
        return f"/tables/{self.tables[table]['id']}/"

    def every_row_is_kept(self):
        for label, stored in self.shown["rows"].items():
            columns = stored["columns"].keys() - self.rewritten.get(label, set())
            found = rows.digests(label, stored["last"], columns)
            changed = [name for name in columns if found[name] != stored["columns"][name]]
            assert not changed, f"{label} has lost rows, or changed in {changed}"

    def everyone_is_signed_in_and_sees_the_same_cards(self):
        for name, person in self.people.items():
            client = self.browser(name)
            assert name in self.text(name, "/accounts/")
            for path, status in person["statuses"].items():
                answer = client.get(path)
                assert answer.status_code == status, f"{name} got {answer.status_code} at {path}"
                seen, before = Page(answer.text).table(), person["tables"].get(path)
                assert before is None or seen == before, f"{name} at {path}: {seen}, not {before}"

    def a_password_still_signs_in(self):
        client = Client()
        client.post("/accounts/login/", {"login": "host", "password": fixture.PASSWORD})
        assert client.get("/accounts/").status_code == 200

    def every_score_is_whole(self):
        for name, shown in self.tables.items():
            table, path = Table.objects.get(pk=shown["id"]), self.path(name)
            assert table.status == shown["status"], name
            assert [done.scores for done in table.rounds.finished()] == shown["scores"], name
            if not shown["scores"]:
                continue
            sheet = self.text(shown["reader"], f"{path}scores/")
            assert holds_in_order(sheet, *shown["scores"], shown["totals"]), f"{name}: {sheet}"
            record = self.get(shown["reader"], f"{path}record/").content
            assert replayed(record)["totals"] == shown["totals"], name

    def a_turn_begun_before_goes_on(self, table, player):
        client, path = self.browser(player), self.path(table)
        hint = client.get(f"{path}hint/").json()
        version = int(self.people[player]["tables"][path]["version"])
        message = {"type": "move", "id": 1, "version": version, "move": hint["move"]}
        answer = client.post(f"{path}move/", message, content_type="application/json").json()
        assert (answer["type"], answer["screen"]["version"]) == ("done", version + 1), answer

    def plays_to_its_end(self, name):
        table, reader = Table.objects.get(pk=self.tables[name]["id"]), self.tables[name]["reader"]
        if table.status == Status.WAITING:
            self.browser(table.host.name).post(f"{self.path(name)}room/start/")
        if table.paused:
            self.browser(reader).post(f"{self.path(name)}manage/resume/")
        play_game(table)
        assert table.status == Status.FINISHED, name
        for page in ("", "scores/", "rounds/0/"):
            self.get(reader, self.path(name) + page)

    def unfinished(self):
        going = (Status.WAITING, Status.PLAYING)
        return [name for name, shown in self.tables.items() if shown["status"] in going]


def holds_in_order(text, *rows_of_numbers):
    found = iter(numbers_in(text))
    return all(number in found for row in rows_of_numbers for number in row)


def replayed(record):
    with tempfile.TemporaryDirectory() as folder:
        file, said = Path(folder, "record.json"), StringIO()
        file.write_bytes(record)
        call_command("replay", "--json", file, stdout=said)
    return json.loads(said.getvalue())
