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


def reading(tmp_path, value):
    (tmp_path / "settings.txt").write_text(f"X = {value}\n")
    env = having()
    env.read_file(tmp_path / "settings.txt")
    return env


def address(env):
    return env.address("X", ("postgres", "sqlite", "smtp", "filemail"), "smtp://host")


def sender(env):
    return env.sender("X", "usual@a.example")


@pytest.mark.parametrize("comment", ["  # home", "\t#Gran's, #2", " #"])
@pytest.mark.parametrize("written", ["{}", '"{}"', ""])
@pytest.mark.parametrize(
    ("value", "read"),
    [
        ("America/Chicago", lambda env: env.time_zone("X", "UTC")),
        ("8080", lambda env: env.port("X", 80)),
        ("0.5", lambda env: env.seconds("X", 1)),
        ("yes", lambda env: env.bool("X", default=False)),
        ("a.example, b.example", lambda env: env.hosts("X", [])),
        ("10.0.0.0/8", lambda env: env.networks("X", [])),
        ("https://a.example", lambda env: env.origin("X")),
        ("postgres://me:secret@db/cards", address),
        ("smtp://localhost:25", address),
        ("cards@a.example", sender),
        ("Table #1 <cards@a.example>", sender),
    ],
)
def test_a_comment_may_follow_a_value(tmp_path, value, read, written, comment):
    plain = written.format(value)

    assert read(reading(tmp_path, plain + comment)) == read(reading(tmp_path, plain))


def test_a_comment_may_follow_a_rate():
    rates = having(LIMIT_CHAT="5/30  # 10/minute").rates({"chat": (1, 60, "messages")})

    assert rates == {"chat": (5, 30, "messages")}


@pytest.mark.parametrize(
    ("value", "read"),
    [
        ("tea #and biscuits", lambda env: env.str("X", default="")),
        ("# tea", lambda env: env.str("X", default="")),
        ("sqlite:////cards/Table #1.sqlite3", address),
        ("filemail:////cards/Mail #1", address),
        ("smtp://me #1:secret@host", address),
        ("postgres://me:secret@db/cards#1", address),
        ("Table #1 <cards@a.example>", sender),
        ("#1 Table <cards@a.example>", sender),
    ],
)
def test_a_value_that_can_hold_a_hash_is_read_whole(tmp_path, value, read):
    assert read(reading(tmp_path, value)) == value


def test_half_of_a_password_is_not_taken_for_a_port(tmp_path):
    with pytest.raises(ImproperlyConfigured, match="must be an address"):
        address(reading(tmp_path, "smtp://me:123 #4@host"))


def test_postgresql_needs_a_database_to_be_named():
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        database("postgres://db", default_file=None, pool_size=5)


@pytest.mark.parametrize("value", ["abc #def", r"C:\new\table", "${HOME}", "it's"])
@pytest.mark.parametrize("written", ["{}", '"{}"', "'{}"])
def test_a_secret_is_read_as_every_release_has_read_it(tmp_path, value, written):
    """A .env parser would cut or unescape these, and a changed key signs everyone out."""
    assert reading(tmp_path, written.format(value)).str("X") == value
