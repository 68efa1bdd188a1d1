"""The site's routes."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("clubs/", include("clubs.urls")),
    path("daily/", include("daily.urls")),
    path("pad/", include("scorepad.urls")),
    path("report/", include("moderation.urls")),
    path("", include("notifications.urls")),
    path("", include("hosting.urls")),
    path("", include("games.urls")),
]
