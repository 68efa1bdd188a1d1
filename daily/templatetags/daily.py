"""The daily deal's place on the home page."""

from django import template

from daily.presenters import home_tiles

register = template.Library()
register.simple_tag(home_tiles.contents, name="todays_deals")
