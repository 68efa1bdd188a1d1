"""The routes of the site's own pages."""

from django.urls import path

from hosting import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("help/", views.help_page, name="help"),
    path("help/<slug:name>/", views.help_page, name="help"),
    path("contact/", views.contact, name="contact"),
    path("privacy/", views.privacy, name="privacy"),
    path("setup/<str:token>/", views.setup, name="setup"),
]
