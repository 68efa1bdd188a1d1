from notifications.services.calls import notify

__all__ = ["notify"]
