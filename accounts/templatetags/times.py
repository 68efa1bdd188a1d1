"""Times as the site writes them."""

from django import template

from accounts.time_zones import time_of_day

register = template.Library()
register.filter("time_of_day", time_of_day, expects_localtime=True)
