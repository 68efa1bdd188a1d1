"""What components/secret_link.html needs to show a link."""

from django import template

from core import qr
from hosting import links

register = template.Library()
register.filter("qr_code", qr.svg)
register.simple_tag(links.reach, name="link_reach")
