"""What the server does with a round that has waited on a device."""

from datetime import timedelta

from scorepad.models import Entry, Pad
from tests.games.views.pages import client_of, url
from tests.support.markup import parsed
from tests.support.pads import just, pad_of, send


def kept_as(user, pad):
    page = parsed(client_of(user).get(url("pad", pad)).text)
    return page.select_one("#editor")["data-kept-as"]


def status(user, pad, name):
    fields = just(10, 20, 30) | {"key": "k", "kept_as": name}
    return client_of(user).post(url("pad-round", pad, 0), fields).status_code


def test_a_round_is_taken_only_from_the_person_who_typed_it(host, guest):
    pad = pad_of(guest)
    theirs = kept_as(guest, pad)
    Pad.objects.update(keeper=host)

    assert status(host, pad, theirs) == 404
    assert not Entry.objects.exists()
    assert status(host, pad, kept_as(host, pad)) == 200


def test_a_round_does_not_go_on_a_later_pad_with_the_same_id(host):
    pad = pad_of(host)
    name = kept_as(host, pad)
    Pad.objects.update(created_at=pad.created_at + timedelta(days=1))

    assert status(host, pad, name) == 404
    assert not Entry.objects.exists()


def test_a_round_that_is_ahead_of_the_pad_may_be_sent_again_later(host):
    pad = pad_of(host)

    assert send(host, pad, 1, just(10, 20, 30), key="second")["is_early"]
    send(host, pad, 0, just(10, 20, 30))

    assert send(host, pad, 1, just(10, 20, 30), key="second")["outcome"] == "saved"
