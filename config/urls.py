"""The site's routes."""

from django.contrib import admin
from django.urls import include, path

from clubs.views import night_television

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("clubs/", include("clubs.urls")),
    path("daily/", include("daily.urls")),
    path("tv/<slug:token>/", night_television.screen, name="television"),
    path("pad/", include("scorepad.urls")),
    path("report/", include("moderation.urls")),
    path("", include("notifications.urls")),
    path("", include("hosting.urls")),
    path("", include("games.urls")),
]
