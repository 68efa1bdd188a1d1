"""Opening score pads, and writing on them as their page does."""

import secrets

from django.urls import reverse

from scorepad.models import Pad
from scorepad.scores import Scores
from scorepad.services import new_pad
from tests.games.views.pages import client_of


def pad_of(keeper, names=("Ann", "Bo", "Cy"), *, game="hand-and-foot", words=None, **options):
    return new_pad.open_pad(keeper=keeper, game=game, names=names, options=options, words=words)


def standing(pad):
    return Scores.of(Pad.objects.get(pk=pad.pk))


def send(user, pad, number, fields, **marks):
    """The JSON that answers a round. It is a new entry unless `marks` give a used `key`."""
    path = reverse("pad-round", args=[pad.pk, number])
    return client_of(user).post(path, {"key": secrets.token_hex(8)} | fields | marks).json()


def just(*scores):
    return {"way": "score"} | {f"{side}-score": score for side, score in enumerate(scores)}


def write(user, pad, number, *scores):
    """Enter or correct a round by its scores alone, having seen what is on the pad."""
    seen = standing(pad).entry_for(number)
    answer = send(user, pad, number, just(*scores), replaces=seen.key if seen else "")
    assert answer["outcome"] == "saved", answer
