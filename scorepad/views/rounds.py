"""What the form for a round sends. Each answer is JSON, for its script."""

from http import HTTPStatus
from typing import Any

from django.http import Http404, JsonResponse

from accounts import proof
from accounts.http import SignedInRequest
from core import limits
from core.access import Who, allow
from core.errors import Refused
from core.numbers import signed
from scorepad.forms.entry import CountForm, EntryForm
from scorepad.models import Status
from scorepad.scores import Scores
from scorepad.services import rounds
from scorepad.views.access import as_editor, as_reader, kept_as
from scorepad.views.pages import sheet_for


@allow(Who.SIGNED_IN, "POST")
def enter(request: SignedInRequest, pad_id: int, number: int) -> JsonResponse:
    """The `outcome` is "saved" or "conflict" once the entry is stored."""
    scores = Scores.of(as_editor(request, pad_id))
    own = kept_as(request.user, scores.pad)
    if request.POST.get("kept_as", own) != own:
        raise Http404("That round was typed by someone else, or for another pad.")
    form = EntryForm(request.POST, scores)
    try:
        limits.spend("pad_entries", request.user.pk)
        if not form.is_valid():
            return _not_stored("invalid", errors={it: form.errors[it][0] for it in form.errors})
        entry = rounds.enter(
            pad_id=pad_id,
            user=request.user,
            number=number,
            counted=form.counted(),
            key=form.cleaned_data["key"],
            replaces=form.cleaned_data["replaces"].split(),
            insist=form.cleaned_data["insist"],
            switched=proof.is_needed(request.session),
        )
    except limits.LimitReached as reached:
        return JsonResponse({"reason": str(reached)}, status=HTTPStatus.TOO_MANY_REQUESTS)
    except rounds.Doubted as doubted:
        doubts = [{"side": it.side, "text": it.text} for it in doubted.doubts]
        return _not_stored("doubted", doubts=doubts)
    except Refused as refusal:
        early = {"is_early": True} if isinstance(refusal, rounds.TooEarly) else {}
        return _not_stored("refused", reason=str(refusal), **early)
    outcome = "conflict" if entry.status == Status.CONFLICT else "saved"
    sheet = sheet_for(request, as_reader(request, pad_id))
    return JsonResponse({"outcome": outcome, "sheet": sheet})


@allow(Who.SIGNED_IN, "POST")
def sums(request: SignedInRequest, pad_id: int) -> JsonResponse:
    """Total the boxes so far, without storing anything."""
    scores = Scores.of(as_editor(request, pad_id))
    try:
        limits.spend("previews", request.user.pk)
    except limits.LimitReached as reached:
        return JsonResponse({"reason": str(reached)}, status=HTTPStatus.TOO_MANY_REQUESTS)
    form = CountForm(request.POST, scores)
    if "ended_by" in form.fields:
        form.fields["ended_by"].required = False
    lines = scores.counter.lines(scores.sitting(), form.counted()) if form.is_valid() else []
    return JsonResponse({"scores": [signed(sum(it for _, it in side)) for side in lines]})


def _not_stored(outcome: str, **why: Any) -> JsonResponse:
    return JsonResponse({"outcome": outcome, **why}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
