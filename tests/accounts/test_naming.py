import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import naming
from accounts.models import User
from accounts.services import names


@pytest.mark.parametrize(
    "name",
    [
        "Grandma Jo",
        "O'Neil",
        "Бабушка",
        "राहुल",
        "奶奶",
        "سارة",
        "Zoë & Al",
        "J",
        "ยายน้อย",
        "צ׳רלי",
        "བསྟན་འཛིན",
    ],
)
def test_a_name_may_be_in_any_script(db, name):
    assert names.register(name=name).name == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Бабушка", "бабушка"),
        ("Grandma Jo", "  grandma \u00a0 JO "),
        ("O'Neil", "o’neil"),
        ("O´Brien", "o'brien"),
        ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
        ("Zoë", "Zoe\u0308"),
        ("Strauß", "STRAUSS"),
        ("İpek", "ipek"),
        ("Host", "Ｈｏｓｔ"),
        ("Host", "Ho\u200dst"),
        ("Host", "Host\u3164"),
    ],
)
def test_two_spellings_of_a_name_are_one_name(db, one, other):
    user = names.register(name=one)

    assert User.objects.named(other) == user
    with pytest.raises(ValidationError, match="already has that name"):
        names.register(name=other)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("<b>", "“<”"),
        ("a\0b", "invisible"),
        ("a\ud800", "invisible"),
        ("a\u202eb", "invisible"),
        ("\u3164", "at least one letter"),
        ("- -", "at least one letter"),
        ("x" * 41, "40 characters"),
        ("a" + "\u0301" * 9, "accents"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(db, name, reason):
    assert User.objects.named(name) is None
    with pytest.raises(ValidationError, match=reason):
        names.register(name=name)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=12))
def test_a_stored_name_is_found_by_what_was_typed(typed):
    assert naming.key(naming.tidy(typed)) == naming.key(typed)


def test_the_database_holds_names_apart_even_in_bulk(host):
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="HOST")])


def test_a_model_form_refuses_another_spelling_of_a_taken_name(host, guest):
    guest.username = "HOST"

    with pytest.raises(ValidationError, match="already has that name"):
        guest.full_clean()


def test_renaming_frees_the_old_name(host):
    names.rename(user=host, name="  North  Star ")

    assert host.name == "North Star"
    assert User.objects.named("north star") == host
    assert User.objects.named("Host") is None


def test_renaming_may_change_only_the_case_but_not_take_another_name(host, guest):
    names.rename(user=host, name="HOST")

    with pytest.raises(ValidationError, match="already has that name"):
        names.rename(user=host, name="guest")
    assert User.objects.get(pk=host.pk).name == "HOST"


def test_createsuperuser_follows_the_same_rules(db):
    call_command("createsuperuser", "--noinput", "--username", "Grandma Jo", "--email", "")

    assert User.objects.named("grandma jo").is_superuser
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", "--username", "GRANDMA JO")


def test_changepassword_takes_a_name_as_signing_in_does(db, monkeypatch):
    user = names.register(name="Mary O’Neil")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "scones with jam")

    call_command("changepassword", " mary o'neil")

    user.refresh_from_db()
    assert user.check_password("scones with jam")
    with pytest.raises(CommandError, match="No player has that name"):
        call_command("changepassword", "Mary")
