import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from accounts.services import names
from core import person_names
from games.services import seating
from tests.support.tables import waiting_room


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
    assert person_names.key(person_names.tidy(typed)) == person_names.key(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Grandma", "Gr\u0430ndma"),
        ("bob", "\u0412ob"),
        ("COCO", "\u0421\u041e\u0421\u041e"),
        ("Zoë", "Zo\u0451"),
        ("Ian", "lan"),
        ("Ian", "\u0406an"),
        ("Olive", "0live"),
    ],
)
def test_a_name_that_only_looks_like_another_is_refused(host, one, other):
    names.register(name=one)

    with pytest.raises(ValidationError, match="looks just like"):
        names.register(name=other)
    with pytest.raises(ValidationError, match="looks just like"):
        names.rename(user=host, name=other)


@pytest.mark.parametrize(
    ("one", "other"), [("Marnie", "Mamie"), ("Ian", "Lan"), ("Zoe", "Zoë"), ("Anna", "Анна")]
)
def test_names_that_a_reader_tells_apart_are_both_free(db, one, other):
    assert [names.register(name=it).name for it in (one, other)] == [one, other]


@pytest.mark.parametrize("name", ["Teapot", "biscuit", "K\u0435ttle"])
def test_a_bots_name_is_refused(host, name):
    with pytest.raises(ValidationError, match="bots"):
        names.register(name=name)
    with pytest.raises(ValidationError, match="bots"):
        names.rename(user=host, name=name)


def test_look_alikes_that_were_stored_keep_their_names(db):
    stored = [User.objects.create_user(it) for it in ("Grandma", "Gr\u0430ndma", "Pepper")]

    for user in stored:
        user.clean()
        assert User.objects.named(user.name) == user


def test_a_bot_gives_up_its_name_to_a_stored_namesake(host):
    table = waiting_room(host, "easy", size=4)
    namesake = User.objects.create_user(table.seats.get(user=None).bot_name)

    seating.join(table_id=table.pk, user=namesake)

    assert len({seat.name for seat in table.seats.all()}) == 3


def test_no_long_run_of_accents_is_normalised_whole(monkeypatch):
    sizes, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, it: sizes.append(len(it)) or normalize(form, it),
    )

    person_names.tidy("a" + "\u0301\u0316" * 40_000)

    assert 0 < max(sizes) <= person_names.LONGEST_TYPED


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
