"""The buttons on the report, player and table pages: what each does, and when it is offered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from accounts.models import User
from accounts.services.codes import MINUTES, Issued
from games.models import Pause, Purpose, Status
from moderation.admin.forms import BotForm, NameForm, PeriodForm, ReasonForm
from moderation.models import Kind
from moderation.services import clubs, pads, players, reports, roles, sign_in, tables


@dataclass(frozen=True)
class Measure:
    kind: Kind
    service: Callable[..., Issued | None]
    effect: str
    form: type[ReasonForm] = ReasonForm
    # Only decides whether the button is drawn. The service makes its own checks.
    offered: Callable[[Any], bool] = lambda target: True


def _has_asked_for_help(player: User) -> bool:
    return player.help_requests.open().exists()


ON_A_REPORT = (
    Measure(
        Kind.DISMISS,
        reports.dismiss,
        "The report leaves the queue. The reporter is told why; the player is told nothing.",
        offered=lambda report: report.settled_at is None,
    ),
    Measure(
        Kind.HIDE,
        reports.hide,
        "The message leaves everyone's chat, and its writer is told why.",
        offered=lambda report: bool(report.message and not report.message.hidden),
    ),
)
ON_CONDUCT = (
    Measure(Kind.WARN, players.warn, "They see the warning on every page until they dismiss it."),
    Measure(Kind.MUTE, players.mute, "They can play but not chat, and are told why.", PeriodForm),
    Measure(
        Kind.SUSPEND,
        players.suspend,
        "They are put off every table at once and told why. Bots stand in at their games.",
        PeriodForm,
    ),
    Measure(
        Kind.RENAME,
        players.rename,
        "They sign in with the new name from now on. They are told why on the site, and by mail "
        "if they have confirmed an address.",
        NameForm,
    ),
)
ON_STANDING = (
    Measure(
        Kind.UNMUTE,
        players.unmute,
        "They can chat again, and are told why.",
        offered=lambda player: player.is_muted,
    ),
    Measure(
        Kind.LIFT,
        players.lift,
        "They can play again and take their seats back, and are told why.",
        offered=lambda player: player.is_suspended,
    ),
    Measure(
        Kind.DEACTIVATE,
        players.deactivate,
        "They are signed out everywhere, and shown the reason when they try to sign in. "
        "Bots stand in at their games. Nothing is deleted.",
        offered=lambda player: player.is_active,
    ),
    Measure(
        Kind.REACTIVATE,
        players.reactivate,
        "They can sign in again, and are told why.",
        offered=lambda player: not player.is_active,
    ),
)
ON_SIGNING_IN = (
    Measure(
        Kind.SIGN_IN_CODE,
        sign_in.make_code,
        f"The code signs in as this player once, within {MINUTES} minutes. Anyone can ask for help "
        "in any name, so be sure who you are giving it to. They see that you made it, and why.",
        offered=lambda player: player.is_active,
    ),
    Measure(
        Kind.DECLINE_HELP,
        sign_in.decline_help,
        "The request leaves the overview. The player is told why when they next sign in.",
        offered=_has_asked_for_help,
    ),
)
ON_ROLE = (
    Measure(
        Kind.MAKE_MODERATOR,
        roles.make_moderator,
        "A moderator answers reports; warns, mutes, suspends and renames players; and pauses "
        "tables, closes them and seats bots.",
        offered=lambda player: roles.role_of(player) != roles.MODERATOR,
    ),
    Measure(
        Kind.MAKE_ADMIN,
        roles.make_admin,
        "An admin can do everything that you can, to your account too.",
        offered=lambda player: roles.role_of(player) != roles.ADMIN,
    ),
    Measure(
        Kind.MAKE_PLAYER,
        roles.make_player,
        "They lose these pages, and are told why.",
        offered=lambda player: roles.role_of(player) != roles.PLAYER,
    ),
)
ON_A_TABLE = (
    Measure(
        Kind.PAUSE,
        tables.pause,
        "Nobody can move until a moderator resumes the game. The players are told why.",
        offered=lambda table: table.status == Status.PLAYING and table.paused != Pause.MODERATOR,
    ),
    Measure(
        Kind.RESUME,
        tables.resume,
        "The game goes on, with a full turn on the clock. The players are told why.",
        offered=lambda table: table.is_unfinished and table.paused not in ("", Pause.ABSENT),
    ),
    Measure(
        Kind.SEAT_BOT,
        tables.seat_bot,
        "A bot plays the seat from now on. The players are told why.",
        BotForm,
        offered=lambda table: table.status == Status.PLAYING and table.purpose != Purpose.DAILY,
    ),
    Measure(
        Kind.CLOSE,
        tables.close,
        "The game ends with no winner, and cannot be reopened. The players are told why.",
        offered=lambda table: table.is_unfinished and table.purpose != Purpose.DAILY,
    ),
)
ON_A_CLUB = (
    Measure(
        Kind.CLOSE_CLUB,
        clubs.close,
        "Its notice, links and game nights stop for good. The members are told why, and can still "
        "read their scores. Games in play go on.",
        offered=lambda club: not club.closed_reason,
    ),
)
ON_A_PAD = (
    Measure(
        Kind.CLOSE_PAD,
        pads.close,
        "Its link stops working for good, and nobody can change it. Its keeper is told why, and "
        "can still read it.",
        offered=lambda pad: not pad.closed_at,
    ),
)
ADD_A_PLAYER = Measure(
    Kind.ADD_PLAYER,
    sign_in.add_player,
    "You get a sign-in code to hand over, and they choose their own password. "
    "This works whoever may sign up.",
    NameForm,
)
