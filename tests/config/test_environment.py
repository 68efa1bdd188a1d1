import pytest
from django.core.exceptions import ImproperlyConfigured

from config.databases import database
from config.environment import Environment


def having(**values):
    env = Environment()
    env.ENVIRON = values
    return env


@pytest.mark.parametrize(
    ("value", "read"),
    [
        ("eighty", lambda env: env.port("X", 80)),
        ("70000", lambda env: env.port("X", 80)),
        ("-1", lambda env: env.int("X", default=1)),
        ("nan", lambda env: env.float("X", default=1)),
        ("maybe", lambda env: env.bool("X", default=False)),
        ("Mars/Olympus", lambda env: env.time_zone("X", "UTC")),
        ("cards.example.com", lambda env: env.origin("X")),
        ("https://example.com/cards", lambda env: env.origin("X")),
        ("https://example.com:port", lambda env: env.origin("X")),
        ("mysql://me:hunter2@db/x", lambda env: env.address("X", ("redis",), "redis://host")),
        ("https://a,b", lambda env: env.origin("X")),
        ("0", lambda env: env.count("X", 1)),
        ("1e30", lambda env: env.seconds("X", 1)),
        ("http://x/", lambda env: env.hosts("X", [])),
        ("Kitchen, Table <a@", lambda env: env.sender("X", "")),
        ("the router", lambda env: env.networks("X", [])),
    ],
)
def test_a_bad_value_is_refused_by_name_and_never_repeated(value, read):
    with pytest.raises(ImproperlyConfigured, match="The setting X must be") as refusal:
        read(having(X=value))

    assert f" {value}" not in str(refusal.value)


def test_ordinary_slips_just_work():
    env = having(SITE=" HTTPS://Cards.Example.com:443/ ", ON="True", BLANK=" ", KEY="$dollar")

    assert env.origin("SITE") == "https://cards.example.com"
    assert having(X="a.test, B.test").hosts("X", []) == ["a.test", "b.test"]
    assert env.bool("ON", default=False) is True
    assert env.port("BLANK", 8000) == 8000
    assert env.str("KEY", default="") == "$dollar"


def test_a_rate_can_be_given_a_new_count_and_a_new_period():
    env = having(LIMIT_CHAT="5", LIMIT_SIGN_IN="7/30")
    usual = {"chat": (1, 60, "a"), "sign_in": (1, 60, "b"), "moves": (1, 60, "c")}

    assert env.rates(usual) == usual | {"chat": (5, 60, "a"), "sign_in": (7, 30, "b")}


@pytest.mark.parametrize("value", ["0", "many", "5/0", "5/minute"])
def test_a_rate_that_makes_no_sense_is_refused(value):
    with pytest.raises(ImproperlyConfigured, match="LIMIT_CHAT"):
        having(LIMIT_CHAT=value).rates({"chat": (1, 60, "messages")})


def test_a_file_from_notepad_is_read_and_the_environment_wins(tmp_path):
    file = tmp_path / "settings.txt"
    file.write_bytes(b'\xef\xbb\xbfPORT=1\r\n# A note\r\n\r\nsite_url = "https://a.example"\r\n')
    env = having(PORT="2")

    env.read_file(file)

    assert env.ENVIRON == {"PORT": "2", "SITE_URL": "https://a.example"}


@pytest.mark.parametrize(
    ("name", "line", "why"),
    [
        ("settings.txt", "https://a.example", "Line 2 of"),
        ("settings.txt", "PROT=1", "no setting PROT .line 2 .* Did you mean PORT"),
        ("settings.txt", "DATA_DIR=elsewhere", "DATA_DIR cannot be set"),
        ("settings.txt.txt", "", "with one .txt"),
    ],
)
def test_a_slip_in_the_file_is_pointed_out(tmp_path, name, line, why):
    (tmp_path / name).write_text(f"PORT=1\n{line}\n")
    env = having()

    with pytest.raises(ImproperlyConfigured, match=why):
        env.read_file(tmp_path / "settings.txt")
        env.port("PORT", 80)
        env.check_file()


def test_postgresql_needs_a_database_to_be_named():
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        database("postgres://db", default_file=None, pool_size=5)
