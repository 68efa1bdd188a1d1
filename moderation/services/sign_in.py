"""An admin's ways to let someone in."""

from accounts.models import User
from accounts.services import codes, help_requests, names
from core.errors import Refused
from moderation.models import Kind
from moderation.services.logged_actions import Decision, logged


def make_code(*, player: User, decision: Decision) -> codes.Issued:
    # Repeatable, since a code is shown only once.
    with logged(Kind.SIGN_IN_CODE, decision, player=player, repeatable=True):
        if not player.is_active:
            raise Refused(f"{player.name} is deactivated. Reactivate the account first.")
        return codes.issue(user=player, by=decision.by, reason=decision.reason)


def add_player(*, decision: Decision, name: str) -> codes.Issued:
    """An account whose owner signs in with a code, and then chooses a password."""
    with logged(Kind.ADD_PLAYER, decision) as action:
        player = names.register(name=name)
        action.player, action.player_name = player, player.name
        return codes.issue(user=player, by=decision.by, reason=decision.reason, is_new=True)


def decline_help(*, player: User, decision: Decision) -> None:
    with logged(Kind.DECLINE_HELP, decision, player=player):
        if not player.help_requests.open().exists():
            raise Refused(f"{player.name} has no open request for help.")
        help_requests.settle(user=player)
        decision.tell(player, "An admin declined a request for help signing in to your account.")
