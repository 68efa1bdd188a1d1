from games.models.chat import ChatMessage, Mute
from games.models.guests import Invitation, Removal, Watcher
from games.models.round import Move, Round, RoundSecret
from games.models.saved_rules import SavedRules
from games.models.seat import Seat, Tenure
from games.models.table import Pause, Status, Table

__all__ = [
    "ChatMessage",
    "Invitation",
    "Move",
    "Mute",
    "Pause",
    "Removal",
    "Round",
    "RoundSecret",
    "SavedRules",
    "Seat",
    "Status",
    "Table",
    "Tenure",
    "Watcher",
]
