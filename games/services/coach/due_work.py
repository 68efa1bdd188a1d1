"""The chore that works out the reviews that were asked for, one at a time."""

import logging
from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Q
from django.utils import timezone

from core.errors import NoSuchTable
from games.models import CoachReview, Round
from games.rules import standings
from games.rules.game import Json
from games.selectors import coach_reviews, history
from games.services.coach import process
from games.storage import store

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=process.MOST_SECONDS + 15)
AFTER_A_FAULT = timedelta(seconds=5)
MOST_TRIES = 3


def run_due() -> bool:
    """Work out one due review. Return whether more may be waiting."""
    now = timezone.now()
    # Only a clock that was set back leaves a time further ahead than a lease.
    due = CoachReview.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + 2 * LEASE))
    review = due.select_related("round").order_by("due_at").first()
    if review is None:
        return False
    # Compare-and-set: of two workers that found the same review, only one claims it.
    unclaimed = CoachReview.objects.filter(pk=review.pk, due_at=review.due_at)
    if review.tries >= MOST_TRIES:
        unclaimed.update(due_at=None)
    # Count the try first, so that one which kills the server is counted too.
    elif unclaimed.update(due_at=now + LEASE, tries=review.tries + 1):
        _work_out(review)
    return True


def _work_out(review: CoachReview) -> None:
    unfinished = CoachReview.objects.filter(pk=review.pk, findings__isnull=True)
    try:
        findings = process.run(_job(review.round, review.user_id))
    except (NoSuchTable, ObjectDoesNotExist):
        # The review has just been deleted, with its table or its owner.
        unfinished.update(due_at=None)
    except process.Failed as failure:
        logger.error("The coach could not review round %s: %s", review.round_id, failure)
        unfinished.update(due_at=timezone.now() + AFTER_A_FAULT)
    else:
        unfinished.update(findings=findings, due_at=None)


def _job(played: Round, user_id: int) -> Json:
    """The worker's input. It holds this round's seed and no other."""
    snapshot = store.load(played.table_id)
    own = coach_reviews.moves_to_judge(snapshot, user_id).filter(round=played)
    earlier = [done.scores for done in snapshot.finished[: played.number]]
    return {
        "game": snapshot.game.key,
        "options": snapshot.game.dump_options(snapshot.options),
        "words": snapshot.words,
        "round": {
            "seats": snapshot.size,
            "number": played.number,
            "first": snapshot.first,
            "seed": history.seed_of(played),
            "totals": standings.totals(earlier, len(snapshot.sides)),
            "moves": list(played.moves.values_list("data", flat=True)),
            "seat": own.earliest("number").seat,
            "own": list(own.values_list("number", flat=True)),
        },
    }
