"""A person's choices, their link, and those who came by it."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Block, User
from core.errors import Refused
from core.tokens import new_token
from daily.models import Companion, Profile
from daily.selectors import people
from daily.services import reminders
from games.services.account_lock import lock_account


@transaction.atomic
def choose(*, user: User, private: bool, reminder_hour: int | None) -> None:
    lock_account(user)
    due_at = None if reminder_hour is None else reminders.next_time(user, reminder_hour)
    chosen = {"private": private, "reminder_hour": reminder_hour, "reminder_due_at": due_at}
    Profile.objects.update_or_create(user=user, defaults=chosen)


def replace_link(*, user: User) -> None:
    Profile.objects.filter(user=user).update(token=new_token())


@transaction.atomic
def join(*, user: User, sender: User) -> None:
    """Put the two among each other's people. Idempotent."""
    lock_account(user, sender.pk)
    is_gone = not User.objects.filter(pk=sender.pk).exists()
    if is_gone or user == sender or Block.objects.between(user.pk, [sender.pk]).exists():
        raise Refused("You cannot compare scores with the sender of this link.")
    if not people.companions(user).filter(pk=sender.pk).exists():
        Companion.objects.create(sender=sender, guest=user)


def part(*, user: User, other_id: int) -> None:
    pair = Q(sender=user, guest=other_id) | Q(sender=other_id, guest=user)
    Companion.objects.filter(pair).delete()
