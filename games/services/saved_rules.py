"""A host's named sets of house rules."""

from itertools import count

from django.db import transaction

from accounts.models import User
from core.errors import Refused
from core.tokens import new_token
from games.catalogue import GAMES
from games.models import SavedRules
from games.models.table import LONGEST_RULES_NAME
from games.rules.game import Json
from games.rules.glossary import Words
from games.services.account_lock import lock_account

MOST_SETS = 50


def save(
    *, user: User, game: str, name: str, options: Json, words: Words | None = None
) -> SavedRules:
    """Saving under a name that is in use replaces that set."""
    if user.saved_rules.exclude(game=game, name=name).count() >= MOST_SETS:
        raise Refused(f"You have {MOST_SETS} saved sets of rules. Forget one to save another.")
    saved, _ = SavedRules.objects.update_or_create(
        user=user, game=game, name=name, defaults={"options": options, "words": words or {}}
    )
    return saved


@transaction.atomic
def copy(*, user: User, original: SavedRules) -> SavedRules:
    """Copy a set, numbering its name if that is in use. Copying twice makes one copy."""
    # The second of two taps waits here until the first one's copy is committed.
    lock_account(user)
    game = original.game
    for number in count(1):
        ending = f" ({number})" if number > 1 else ""
        name = original.name[: LONGEST_RULES_NAME - len(ending)] + ending
        own = named(user, game, name)
        if own is None:
            break
        if _as_played(own) == _as_played(original):
            return own
    return save(user=user, game=game, name=name, options=original.options, words=original.words)


def named(user: User, game: str, name: str) -> SavedRules | None:
    """Find a saved set by name, ignoring letter case."""
    own = user.saved_rules.filter(game=game)
    return next((it for it in own if it.name.casefold() == name.casefold()), None)


def replace_link(*, user: User, saved_id: int, old: str) -> None:
    """A double tap replaces it once."""
    user.saved_rules.filter(pk=saved_id, token=old).update(token=new_token())


def forget(*, user: User, saved_id: int) -> None:
    user.saved_rules.filter(pk=saved_id).delete()


def _as_played(saved: SavedRules) -> tuple[object, Words]:
    return GAMES[saved.game].load_options(saved.options), saved.words
