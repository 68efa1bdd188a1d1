"""What accounts need from the apps above, which fill this at start-up."""

from typing import Any, Protocol

from accounts.models import User


class AccountData(Protocol):
    def export(self, user: User) -> dict[str, Any]: ...

    def forget(self, user: User) -> None: ...


account_data: AccountData  # Set to `moderation.services.account_data`.
