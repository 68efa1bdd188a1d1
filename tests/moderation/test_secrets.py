"""Admins play too."""

import re

import pytest
from django.contrib import admin as django_admin
from django.urls import reverse

from accounts.models import User
from games.catalogue import GAMES
from games.models import Move, Round, RoundSecret, Table
from tests.support.staff import list_of, page_of, report_message, signed_in
from tests.support.tables import in_play, play_turn

CSRF_TOKEN = re.compile(r'("(?:csrfmiddlewaretoken|key)" value=|"X-CSRFToken": |data-token=)"\w+"')


def every_page(user):
    """Each list, search, popup, row and button that the admin has, by its address."""
    urls = [reverse("admin:index")]
    for model, pages in django_admin.site._registry.items():
        urls += [list_of(model), list_of(model, q="host"), list_of(model, _popup=1)]
        if row := model.objects.order_by("pk").last():
            buttons = [
                measure.kind for group in getattr(pages, "measures", ()) for measure in group
            ]
            urls += [page_of(row, page) for page in ("change", "history", "delete", *buttons)]
    source = {"app_label": "games", "model_name": "move", "field_name": "round"}
    urls.append(reverse("admin:autocomplete", query=source))
    browser = signed_in(user)
    return lambda: {url: CSRF_TOKEN.sub("", browser.get(url).text) for url in urls}


@pytest.mark.parametrize("game", GAMES)
def test_no_page_depends_on_the_seed_or_the_state(admin, host, guest, game, monkeypatch):
    table = in_play(host, admin, guest, game=game)
    play_turn(table)
    report_message(table, by=host, about=guest)
    read = every_page(admin)
    monkeypatch.setattr(
        "django.contrib.humanize.templatetags.humanize.NaturalTimeFormatter.string_for", str
    )
    before = read()
    seed = RoundSecret.objects.get().seed

    RoundSecret.objects.update(seed="another", state="unreadable")

    assert read() == before
    for secret in (seed, table.token, table.code, admin.password):
        assert not [url for url, page in before.items() if secret in page]


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        (Round, "roundsecret__seed__startswith"),
        (Round, "seed__startswith"),
        (Round, "table__token__startswith"),
        (Move, "round__roundsecret__state__contains"),
        (Move, "user__password__startswith"),
        (Table, "token__startswith"),
        (Table, "code"),
        (Table, "seats__user__password__gt"),
        (User, "password__startswith"),
        (User, "email__contains"),
        (User, "codes__digest__gt"),
    ],
)
def test_a_query_string_cannot_filter_by_a_secret(admin, model, lookup):
    assert signed_in(admin).get(list_of(model, **{lookup: "a"})).status_code == 400


@pytest.mark.parametrize(("model", "field"), [(User, "password"), (Table, "token")])
def test_a_popup_cannot_ask_for_a_secret(admin, model, field):
    assert signed_in(admin).get(list_of(model, _popup=1, _to_field=field)).status_code == 400


def test_no_search_finds_a_secret(admin, table):
    for secret in (RoundSecret.objects.get().seed, table.token, table.code, admin.password):
        for model in (User, Table, Round):
            assert signed_in(admin).get(list_of(model, q=secret)).context["cl"].result_count == 0


def test_a_list_is_ordered_only_as_it_offers(admin, table):
    for order in ("token", "-token", "3", "99"):
        listed = signed_in(admin).get(list_of(Round, o=order)).context["cl"]
        assert set(listed.queryset.query.order_by) == {"-pk"}
