"""A page with buttons, each of which leads to a form that asks for a reason."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_http_methods

from accounts.http import SignedInRequest
from accounts.views import codes
from core import form_keys
from core.errors import Refused
from core.refusals import refusal_on
from moderation.admin.lists import ReadOnlyAdmin
from moderation.admin.measures import Measure
from moderation.models import Action, Report
from moderation.services import powers
from moderation.services.logged_actions import Decision

LOG_ROWS = 20

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class ButtonsAdmin(ReadOnlyAdmin):
    # The buttons, in rows.
    measures: Sequence[Sequence[Measure]] = ()
    # The services' argument name for the page's object, which is also the log's field.
    subject: str

    def target(self, measure: Measure, shown: Any) -> tuple[str, Any]:
        """What the measure acts on, as its service's argument."""
        return self.subject, shown

    def out_of_reach(self, request: SignedInRequest, measure: Measure, shown: Any) -> str:
        name, target = self.target(measure, shown)
        if target is None:
            return "That account has been deleted."
        return powers.why_not_on(request.user, target) if name == "player" else ""

    def get_urls(self) -> list[URLPattern]:
        return [
            path(
                f"<int:object_id>/{measure.kind}/",
                self.admin_site.admin_view(get_or_post(partial(self.take, measure=measure))),
                name=self._url_name(measure.kind),
            )
            for row in self.measures
            for measure in row
        ] + super().get_urls()

    def page_context(self, request: SignedInRequest, shown: Any) -> dict[str, Any]:
        rows = [
            [
                (measure.kind, self._url(measure.kind, shown))
                for measure in row
                if powers.has_power(request.user, measure.kind)
                and not self.out_of_reach(request, measure, shown)
                and measure.offered(self.target(measure, shown)[1])
            ]
            for row in self.measures
        ]
        log = Action.objects.filter(**{self.subject: shown}).order_by("-pk")[:LOG_ROWS]
        may_read = request.user.has_perm("moderation.view_action")
        return {"buttons": [row for row in rows if row], "log": log if may_read else None}

    def take(self, request: SignedInRequest, object_id: int, measure: Measure) -> HttpResponse:
        powers.check(request.user, measure.kind)
        shown = self.get_object(request, str(object_id))
        if shown is None:
            raise Http404
        if refusal := self.out_of_reach(request, measure, shown):
            raise PermissionDenied(refusal)
        name, target = self.target(measure, shown)
        report = shown if isinstance(shown, Report) else None
        return ask(request, measure, {name: target}, report, back=self._url("change", shown))

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"

    def _url(self, page: str, shown: Any) -> str:
        return reverse(f"admin:{self._url_name(page)}", args=[shown.pk])


def ask(
    request: SignedInRequest,
    measure: Measure,
    on: dict[str, Any],
    report: Report | None = None,
    *,
    back: str,
) -> HttpResponse:
    """Show or submit the measure's form. A refusal is shown on the form, which keeps its text."""
    target = next(iter(on.values()), None)
    title = f"{measure.kind.label}: {target}" if target else measure.kind.label
    form = measure.form(request.POST if request.method == "POST" else None, target=target)
    if form.is_valid():
        answers = dict(form.cleaned_data)
        decision = Decision(request.user, answers.pop("reason"), report, form_keys.of(request))
        with refusal_on(form):
            try:
                issued = measure.service(decision=decision, **on, **answers)
            except PermissionDenied as denied:
                raise Refused(str(denied)) from None
            if issued:
                return codes.show(request, issued)
            messages.success(request, f"Done and logged. {title}.")
            return redirect(back)
    context = {"title": title, "measure": measure, "form": form, "back": back, "report": report}
    return render(request, "admin/ask.html", admin.site.each_context(request) | context)
