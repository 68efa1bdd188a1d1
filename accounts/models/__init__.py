from accounts.models.block import Block
from accounts.models.user import User

__all__ = ["Block", "User"]
