"""What the home page tells an admin or a moderator."""

from typing import Any

from django import template

from accounts.models import HelpRequest, User
from moderation.models import Report
from notifications.services import mail_records

register = template.Library()


@register.inclusion_tag("moderation/_needs_you.html")
def needs_you(user: User) -> dict[str, Any]:
    """The waiting items that this member of staff is allowed to act on."""
    waiting: dict[str, Any] = {}
    if user.is_staff and user.has_perm("moderation.view_report"):
        waiting["reports"] = Report.objects.open().shown_to(user).count()
    if user.is_staff and user.is_superuser:
        waiting["asking"] = HelpRequest.objects.open().values("user").distinct().count()
        waiting["mail_failure"] = mail_records.failure()
    return waiting
