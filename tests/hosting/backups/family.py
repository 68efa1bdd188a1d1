"""Looking into a site that lives in another folder or database."""

from tests.support.servers import kitchen_table

EVERYTHING = """
import json
from django.apps import apps
from django.conf import settings

print(settings.SECRET_KEY)
for model in apps.get_models(include_auto_created=True):
    if model._meta.label == "hosting.Restoration":
        continue
    for row in model._base_manager.order_by("pk").values():
        row.pop("may_be_known", None)
        print(model._meta.label, json.dumps(row, sort_keys=True, default=str))
"""


def run(*arguments, **settings):
    done = kitchen_table(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments, **settings):
    done = kitchen_table(*arguments, **settings)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def shell(code, **settings):
    return run("shell", "--no-imports", "--command", code, **settings)


def everything(**settings):
    """The secret key and every row, but for what a restore notes of itself."""
    return sorted(shell(EVERYTHING, **settings).splitlines())


def register(name, **settings):
    """Gives the new player's id."""
    code = f"from tests.support.tables import register; print(register({name!r}).pk)"
    return int(shell(code, **settings))
