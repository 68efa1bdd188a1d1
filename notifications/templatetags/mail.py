"""Whether mail is getting through, for pages that would otherwise promise a mail."""

from django import template

from notifications.services import mail_records

register = template.Library()


@register.simple_tag
def mail_is_stopped() -> bool:
    return mail_records.is_stopped()
