from urllib.parse import urlencode

import pytest
import requests

from accounts.models import HelpRequest

HELP = "/accounts/help/"
FORM, PARTS = "application/x-www-form-urlencoded", "multipart/form-data; boundary=cut"


def body(kind, message, encoding):
    fields = {"username": b"Host", "message": message.encode(encoding)}
    if kind == FORM:
        return urlencode(fields).encode()
    parts = [(f'name="{name}"', value) for name, value in fields.items()]
    start = b"--cut\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n"
    return b"".join(start % (about.encode(), value) for about, value in parts) + b"--cut--\r\n"


def post(client, data, content_type):
    return client.generic("POST", HELP, data, content_type)


NOT_UTF8 = [
    ("; charset=windows-1252", "windows-1252"),
    ("; charset=utf-7", "utf-7"),
    ("; charset=utf-16", "utf-16"),
    ("; charset=hex", "utf-8"),
    ("; charset=no-such-thing", "utf-8"),
    ("; charset=utf-8", "windows-1252"),
    ("", "windows-1252"),
]
UNREADABLE = ["; charset*=bogus''x", "; charset*=utf-8''%00", "; charset*=a; charset*0=b"]


@pytest.mark.parametrize("kind", [FORM, PARTS])
@pytest.mark.parametrize(("said", "sent"), NOT_UTF8)
def test_a_form_that_is_not_utf8_is_refused_and_changes_nothing(client, host, kind, said, sent):
    response = post(client, body(kind, "Café", sent), kind + said)

    assert response.status_code == 400
    assert "not sent as UTF-8" in response.text
    assert not HelpRequest.objects.exists()


@pytest.mark.parametrize("kind", [FORM, PARTS])
@pytest.mark.parametrize("said", ["", "; charset=UTF-8", '; charset="utf-8"', "; charset=utf8"])
def test_utf8_is_read_however_it_is_spelled(client, host, kind, said):
    post(client, body(kind, "Café \ufffd", "utf-8"), kind + said)

    assert HelpRequest.objects.get().message == "Café \ufffd"


def test_a_part_whose_header_cannot_be_read_is_refused(client, host):
    data = body(PARTS, "Hello", "utf-8").replace(b'"message"', b'"message"; x*=a; x*0=b')

    assert post(client, data, PARTS).status_code == 400


def test_the_server_logs_one_line_for_each_refusal(site):
    with requests.Session() as browser:
        browser.trust_env = False
        browser.get(site.url + HELP)  # With its cookie, the check for forgery reads the form.
        lines = len(site.log.splitlines())
        for kind, charset in [(FORM, "windows-1252"), (PARTS, "utf-7")]:
            headers = {"Content-Type": f"{kind}; charset={charset}"}
            response = browser.post(site.url + HELP, body(kind, "Café", charset), headers=headers)
            assert response.status_code == 400
        for said in UNREADABLE:
            response = browser.post(site.url + HELP, "a=b", headers={"Content-Type": FORM + said})
            assert (response.status_code, "UTF-8" in response.text) == (400, True)

    assert len(site.log.splitlines()) == lines + 2 + len(UNREADABLE)
