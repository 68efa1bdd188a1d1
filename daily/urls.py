"""The routes of the daily deal. `on` is a date, as 2027-01-31."""

from django.urls import path

from daily.views import deals, sharing

urlpatterns = [
    path("", deals.index, name="daily"),
    path("choices/", sharing.choices, name="daily-choices"),
    path("choices/link/", sharing.replace_link, name="daily-replace-link"),
    path("choices/part/<int:user_id>/", sharing.part, name="daily-part"),
    path("table/<int:table_id>/", deals.from_table, name="daily-from-table"),
    path("with/<slug:token>/<slug:key>/<slug:on>/", sharing.by_link, name="daily-link"),
    path("<slug:key>/", deals.deal, name="daily-today"),
    path("<slug:key>/calendar/", deals.calendar, name="daily-calendar"),
    path("<slug:key>/week/", deals.week, name="daily-week"),
    path("<slug:key>/week/<int:club_id>/", deals.week, name="daily-club-week"),
    path("<slug:key>/<slug:on>/", deals.deal, name="daily-day"),
    path("<slug:key>/<slug:on>/<int:user_id>/", deals.play_of, name="daily-play"),
    path("<slug:key>/<slug:on>/<int:user_id>/<int:number>/", deals.play_of, name="daily-round"),
]
