from accounts.models.block import Block
from accounts.models.kept import KeptSignIn
from accounts.models.note import Note
from accounts.models.seat_recovery import ReturnRequest
from accounts.models.sign_in import HelpRequest, Invitation, SignInCode
from accounts.models.user import User

__all__ = [
    "Block",
    "HelpRequest",
    "Invitation",
    "KeptSignIn",
    "Note",
    "ReturnRequest",
    "SignInCode",
    "User",
]
