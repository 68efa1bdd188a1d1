"""The one way to take an action: check the power, act, and log it, all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.services import notes, user_lock
from core import form_keys
from core.errors import Refused
from moderation.models import Action, Kind, Report
from moderation.services import powers


@dataclass(frozen=True)
class Decision:
    """Who acts and why, and the report that this answers, if any."""

    by: User
    reason: str
    report: Report | None = None
    form_key: str = ""

    def why(self, fact: str) -> str:
        return f"{fact} The reason given: {self.reason}"

    def tell(self, user: User, fact: str, topic: str = "") -> None:
        notes.tell(user=user, text=self.why(fact), topic=topic)


@contextmanager
def logged(
    kind: Kind,
    decision: Decision,
    *,
    player: User | None = None,
    table_id: int | None = None,
    detail: str = "",
    repeatable: bool = False,
) -> Iterator[Action]:
    """Yield the log's entry, and save it if the block ends without a refusal."""
    with transaction.atomic():
        _lock(decision.by, player)
        powers.check(decision.by, kind, player)
        action = Action(
            kind=kind,
            detail=detail,
            reason=decision.reason,
            by=decision.by,
            by_name=decision.by.name,
            player=player,
            player_name=player.name if player else "",
            table_id=table_id,
            report=decision.report,
            form_key=decision.form_key,
        )
        if not repeatable and form_keys.made_with(
            decision.form_key, Action.objects.filter(by=decision.by)
        ):
            raise Refused("You have already done that.")
        yield action
        if decision.report and kind != Kind.DISMISS:
            _answer(decision.report)
        action.save()


def settle(report: Report) -> bool:
    """Settle a report. False if it was settled already."""
    return bool(Report.objects.open().filter(pk=report.pk).update(settled_at=timezone.now()))


def actions_on(report: Report) -> QuerySet[Action]:
    """The actions taken on this report, or on another about the same message."""
    same = Report.objects.of_the_same_thing(report)
    return Action.objects.filter(report__in=same).exclude(kind=Kind.DISMISS)


def _answer(report: Report) -> None:
    """Settles every report of the message, and thanks each reporter once."""
    same = Report.objects.of_the_same_thing(report).select_related("reporter")
    # The first action is news even to someone whose report was dismissed.
    is_first = not actions_on(report).exists()
    answered = [one for one in same.order_by("pk") if settle(one) or is_first]
    for reporter, about in {one.reporter: one.player_name for one in answered}.items():
        if reporter:
            text = f"A moderator has acted on your report about {about}. Thank you."
            notes.tell(user=reporter, text=text)


def _lock(by: User, player: User | None) -> None:
    """Lock and reload both accounts, so that two admins cannot each demote the other."""
    if player:
        user_lock.lock_with_clubs(player, others=[by.pk])
    else:
        user_lock.lock([by.pk])
    for person in filter(None, (by, player)):
        try:
            person.refresh_from_db()
        except User.DoesNotExist:
            raise Refused("That account has just been deleted.") from None
