from notifications.services.calls import notify, withdraw

__all__ = ["notify", "withdraw"]
