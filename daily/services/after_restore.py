"""A step of `restore`: it gives nobody a second try, and reopens nothing that they had shut."""

from collections.abc import Iterator

from accounts.models import User
from core.tokens import new_token
from daily.models import Attempt, Companion, Deal, Profile
from games.services import solo
from hosting.backups.replaced import Replaced

_RESULT = ("started_at", "time_zone", "late", "finished_at", "lead", "run")


def carry_over(replaced: Replaced) -> Iterator[str]:
    accounts = User.objects.values_list("pk", "date_joined")
    in_both = {pk for pk, _ in set(replaced.rows(accounts)) & set(accounts)}
    if kept := _keep_scores(replaced, in_both):
        yield f"Daily deals finished since the backup, which keep their scores: {kept}"
    if replaced.is_later:
        _keep_shut(replaced, in_both)


def _keep_scores(replaced: Replaced, user_ids: set[int]) -> int:
    """A deal that the backup lacks needs nothing: it will be dealt afresh."""
    deals = {seeds[0]: pk for pk, seeds in Deal.objects.values_list("pk", "seeds")}
    finished = Attempt.objects.finished()
    scored, kept = set(finished.values_list("deal", "user")), 0
    for row in replaced.rows(finished.values("deal__seeds", "user", *_RESULT)):
        deal_id, user_id = deals.get(row.pop("deal__seeds")[0]), row.pop("user")
        if deal_id and user_id in user_ids and (deal_id, user_id) not in scored:
            begun = Attempt.objects.filter(deal=deal_id, user=user_id)
            solo.forget([it.table_id for it in begun if it.table_id])  # The attempt cascades.
            Attempt.objects.create(deal_id=deal_id, user_id=user_id, **row)
            kept += 1
    return kept


def _keep_shut(replaced: Replaced, user_ids: set[int]) -> None:
    for user_id, token, private in replaced.rows(
        Profile.objects.values_list("user", "token", "private")
    ):
        if user_id in user_ids:
            Profile.objects.filter(user=user_id).exclude(token=token).update(token=new_token())
            if private:
                Profile.objects.update_or_create(user_id=user_id, defaults={"private": True})
    pairs = Companion.objects.values_list("sender", "guest")
    for sender, guest in set(pairs) - set(replaced.rows(pairs)):
        Companion.objects.filter(sender=sender, guest=guest).delete()
