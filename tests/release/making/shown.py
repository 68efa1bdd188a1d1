"""What the release shows each person of the site."""

import json

from games.models import ChatMessage, SavedRules
from games.services import store
from moderation.models import Report
from notifications.models import Call, Letter

from .. import rows
from ..pages import Page, browser

EVERYONES_PAGES = ["/", "/accounts/", "/accounts/data/", "/accounts/blocked/", "/notifications/"]


def write_down(release, shown):
    text = json.dumps(shown, indent=1, ensure_ascii=False)
    (release.folder / "shown.json").write_text(text + "\n", "utf-8")


def what_is_shown(cookies, tables, outsider, more_paths=lambda user: ()):
    people = {}
    for user in cookies:
        client = browser(cookies[user])
        paths = [*EVERYONES_PAGES, f"/players/{user.pk}/", *_paths(user, tables, outsider)]
        paths += more_paths(user)
        answers = {path: client.get(path) for path in paths}
        tables_seen = {path: Page(it.text).table() for path, it in answers.items()}
        people[user.name] = {
            "id": user.pk,
            "cookies": cookies[user],
            "statuses": {path: answer.status_code for path, answer in answers.items()},
            "tables": {path: seen for path, seen in tables_seen.items() if seen},
        }
    return {
        "people": people,
        "tables": {name: _table(table) for name, table in tables.items()},
        "saved_rules": list(SavedRules.objects.values("game", "name")),
        "reports": list(Report.objects.values("id", "complaint", "message_text")),
        "letters": list(Letter.objects.values("recipient", "subject")),
        "calls": list(Call.objects.values("title", "body")),
        "rows": rows.every_column(),
    }


def _paths(user, tables, outsider):
    if user.is_superuser:
        yield from ("/admin/", "/admin/games/table/", "/admin/accounts/user/")
        yield from (f"/admin/moderation/report/{it.pk}/change/" for it in Report.objects.all())
    for rules in user.saved_rules.all():
        yield f"/tables/new/?game={rules.game}"
    for table in tables.values():
        now, path = store.load(table.pk), f"/tables/{table.pk}/"
        if now.admits(user.pk) or user == outsider:
            yield path
        if user.is_superuser:
            yield f"/admin/games/table/{table.pk}/change/"
        if now.deal and user.pk == now.people[0]:
            yield from (f"{path}{page}/" for page in ("scores", "chat", "manage", "record"))
            for done in now.finished:
                yield f"{path}rounds/{done.number}/"
                yield f"{path}rounds/{done.number}/?move=9999"
                yield f"{path}rounds/{done.number}/shuffle/"


def _table(table):
    now = store.load(table.pk)
    return {
        "id": table.pk,
        "status": now.status,
        "reader": next(player.name for player in now.players if player.user_id),
        "scores": [list(done.scores) for done in now.finished],
        "totals": list(now.totals) if now.finished else [],
        "chat": list(ChatMessage.objects.filter(table=table).values_list("text", flat=True)),
    }
