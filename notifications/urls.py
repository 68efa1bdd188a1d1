from django.urls import path

from notifications import views

urlpatterns = [
    path("notifications/", views.page, name="notifications"),
    path("notifications/device/on/", views.turn_on, name="push-on"),
    path("notifications/device/off/", views.turn_off, name="push-off"),
    path("notifications/device/renewal/", views.renewal, name="push-renewal"),
    path("notifications/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("service-worker.js", views.service_worker, name="service-worker"),
]
