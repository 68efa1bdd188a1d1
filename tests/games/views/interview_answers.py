"""Answering the questions about the rules, as the page's script sends them."""

from games.models import Table
from tests.games.views.pages import client_of, url
from tests.support.markup import parsed, text_of


class Form:
    def __init__(self, user, game="hand-and-foot", **query):
        self.client, self.path = client_of(user), f"{url('new-table')}?game={game}"
        self.page = parsed(self.client.get(url("new-table"), {"game": game, **query}).text)

    @property
    def fields(self):
        rules = self.page.select_one("#rules")
        sent = {
            it["name"]: it.get("value", "on" if it["type"] == "checkbox" else "")
            for it in rules.select("input")
            if it["type"] not in ("radio", "checkbox") or it.has_attr("checked")
        }
        return sent | {it.parent["name"]: it["value"] for it in rules.select("option[selected]")}

    def type(self, name, value):
        sent = self.fields | {name: value, "changed": name}
        self.page = parsed(self.client.post(self.path, sent).text)

    def tap(self, key, label):
        answers = self.page.select(f"#ask-{key}:not([hidden]) .answer")
        (answer,) = (it for it in answers if text_of(it) == label)
        self.type(key, (answer.input or answer)["value"])

    def asks(self, key):
        return not self.page.select_one(f"#ask-{key}").has_attr("hidden")

    def cells(self, key):
        shown = self.page.select(f"#ask-{key} .cells label:not([hidden])")
        return {it.span.text: self.fields[it.find(["input", "select"])["name"]] for it in shown}

    def says(self, selector):
        return " ".join(self.page.select_one(selector).get_text(" ").split())

    def open_table(self, **changes):
        answer = self.client.post(self.path, self.fields | changes)
        assert answer.status_code == 302, answer.context["form"].errors
        return Table.objects.latest("pk")


def changes(table):
    usual = table.card_game.dump_options(table.card_game.load_options({}))
    return {key: it for key, it in table.options.items() if it != usual[key]}
