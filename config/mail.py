"""Django's mail settings, from EMAIL_URL."""

from typing import Any

from config.environment import Environment, bad_setting

EXAMPLE = "smtp+tls://user:password@host:587"
USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 587, "smtp+ssl": 465}
SCHEMES = (*USUAL_PORTS, "consolemail", "filemail")


def mail_server(url: str) -> dict[str, Any]:
    """Settings for the real mail backend, which only the mail chore uses. EMAIL_BACKEND queues."""
    if not url:
        return {}
    found: dict[str, Any] = Environment.email_url_config(url)
    found["MAIL_SERVER_BACKEND"] = found.pop("EMAIL_BACKEND")
    usual_port = USUAL_PORTS.get(url.partition(":")[0].lower())
    if usual_port:
        found["MAIL_SERVER_BACKEND"] = "notifications.delivery.smtp.EmailBackend"
        if not found["EMAIL_HOST"]:
            raise bad_setting("EMAIL_URL", f"an address such as {EXAMPLE}")
    found["EMAIL_PORT"] = found["EMAIL_PORT"] or usual_port
    if found["EMAIL_PORT"] == USUAL_PORTS["smtp+ssl"]:  # This port always uses implicit TLS.
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return found


def usual_sender(server: dict[str, Any], site_host: str | None) -> str:
    """The default sender: the SMTP user, since most providers refuse any other."""
    user: str = server.get("EMAIL_HOST_USER") or ""
    return user if "@" in user else f"kitchen-table@{site_host or 'localhost'}"
