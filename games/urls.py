"""The routes of the games' pages."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
