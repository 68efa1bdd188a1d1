"""The admin site, whose index is an overview."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from moderation.admin import overview, seat_recovery


class AdminSite(admin.AdminSite):
    enable_nav_sidebar = False  # It leaves a tablet too little room for a list.
    index_title = "Overview"
    index_template = "admin/overview.html"

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, overview.context(request))

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """By the site's own sign-in page, since the admin's has no rate limit."""
        return secure_admin_login(super().login)(request, extra_context)

    def get_urls(self) -> list[Any]:
        let_back_in = self.admin_view(seat_recovery.let_back_in)
        own = [path("let-back-in/<int:user_id>/", let_back_in, name="let_back_in")]
        return own + super().get_urls()

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        return sorted(apps, key=lambda app: app["app_label"] != "moderation")

    # The account pages handle sign-out and passwords, through services that close open sockets.

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        return redirect("account_change_password")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # type: ignore[override]
        return redirect("account_logout")
