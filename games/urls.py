"""The routes of the games' pages."""

from django.urls import path

from games.views import table

urlpatterns = [
    path("tables/<int:table_id>/", table.table, name="table"),
    path("tables/<int:table_id>/move/", table.move, name="table-move"),
    path("tables/<int:table_id>/hint/", table.hint, name="table-hint"),
    path("tables/<int:table_id>/dismiss/", table.dismiss, name="table-dismiss"),
]
