import logging

import pytest

from hosting.logs import SafeFormatter, scrub
from tests.support.http_pages import Visitor

SEED = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"could not deal from {SEED}", SEED[:8]),
        ("KeyError: ('KH', 'XX')", "KH"),
        ("KeyError: ('KH', 'XX')", "XX"),
        ("Referer checking failed - https://a.example/join/letters/ does not match", "letters"),
        ("GET /accounts/code/?code=ABCD-EFGH failed", "ABCD"),
        (
            "<WebRequest method=GET uri=/anything/letters/ clientproto=HTTP/1.1> was killed",
            "letters",
        ),
        ("no answer from redis://me:hunter2@redis/0", "hunter2"),
        ("violates a constraint\nDETAIL:  Failing row contains (1, one\ntwo).\n\nNext", "two"),
        ("syntax error\nLINE 1: UPDATE games SET state = 'letters'", "letters"),
    ],
)
def test_a_secret_is_hidden(text, secret):
    assert secret not in scrub(text)
    assert scrub(text)[:5] == text[:5]


def test_a_traceback_still_says_what_failed_and_where():
    try:
        {}["KH"]
    except KeyError as error:
        record = logging.makeLogRecord(
            {"msg": "Oh", "exc_info": (KeyError, error, error.__traceback__)}
        )

    logged = SafeFormatter().format(record)

    assert f'File "{__file__}"' in logged
    assert logged.endswith("KeyError: '[hidden]'")


def test_a_real_server_logs_the_route_of_a_refused_request_and_never_its_token(site):
    visitor = Visitor(site.url)
    paths = ["/setup/", "/join/", "/accounts/invited/", "/accounts/confirm-email/", "/mistyped/"]
    paths += ["/notifications/unsubscribe/", "/accounts/password/reset/key/1-"]

    for path in paths:
        visitor.get(f"{path}letters/?code=letters")
        visitor.post(f"{path}letters/")

    assert "WARNING django.request: Not Found: /setup/<str:token>/" in site.log
    assert "letters" not in site.log
