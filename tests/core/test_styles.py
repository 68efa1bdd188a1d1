"""Each stylesheet keeps to its own classes, since Safari 15.4 has no `@scope` to make it."""

import re
from collections import defaultdict

from tests.support.environment import ROOT

CORE = "site"
# The admin loads none of the site's sheets, and a sheet for paper restyles whatever it prints.
UNSCOPED = re.compile(r"admin|print|nights/sheet")
SHEETS = {
    path.as_posix().split("/static/")[-1]: path.read_text("utf-8")
    for pattern in ("[a-z]*/static/**/*.css", "games/*/static/**/*.css")
    for path in ROOT.glob(pattern)
}


def scope_of(sheet):
    """An app's folder. The table shares one with its games, and each sheet in pages/ is its own."""
    folder = sheet.split("/")[0]
    if folder == "pages":
        return sheet
    return "table" if any(ROOT.glob(f"games/*/static/{folder}")) else folder


def selectors(css):
    css = re.sub(r"/\*.*?\*/|\[[^]]*\]|@keyframes.*?\n}", "", css, flags=re.S)
    for prelude in re.findall(r"([^{};]+)\{", css):
        if "@" not in prelude:
            yield from (it.strip() for it in re.split(r",\n(?![^(]*\))", prelude))


def names(selector):
    return re.findall(r"[.#][a-z][\w-]*", re.sub(r":(not|has)\([^)]*\)", "", selector))


def rules():
    """Each selector outside core, with the classes and ids in it that core does not define."""
    shared = {
        name
        for sheet, css in SHEETS.items()
        if scope_of(sheet) == CORE
        for selector in selectors(css)
        for name in names(re.split(r"[ >]", selector)[0])
    }
    for sheet, css in SHEETS.items():
        if scope_of(sheet) != CORE and not UNSCOPED.search(sheet):
            for selector in selectors(css):
                yield scope_of(sheet), selector, [it for it in names(selector) if it not in shared]


def test_a_class_belongs_to_one_scope():
    owners = defaultdict(set)
    for scope, _, own in rules():
        if own and own[0].startswith("."):
            owners[own[0]].add(scope)

    assert owners[".place"] == {"table"}
    assert {name: scopes for name, scopes in owners.items() if len(scopes) > 1} == {}


def test_an_app_restyles_a_shared_component_only_beside_a_name_of_its_own():
    # The table fills a page by itself, and so may restyle anything on it.
    loose = [it for scope, it, own in rules() if names(it) and not own and scope != "table"]

    assert loose == []


def test_no_other_app_links_the_games_apps_styles_or_scripts():
    templates = ROOT / "templates"
    borrowers = [
        path
        for path in templates.rglob("*.html")
        if not path.is_relative_to(templates / "games")
        and re.search(r"static '(pages|table)/", path.read_text("utf-8"))
    ]

    assert borrowers == []
