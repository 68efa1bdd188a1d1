"""Admins and moderators, and pressing their buttons."""

from django.contrib.auth.models import Group
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.services import chat
from moderation.services import new_reports
from tests.support.tables import PASSWORD

REASON = "Please be kind."


def make_admin(name="Admin"):
    return User.objects.create_superuser(name, password=PASSWORD)


def make_moderator(name="Moderator"):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def page_of(row, page="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])


def list_of(model, **query):
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    return reverse(name, query=query)


def press(user, row, button, **answers):
    """Send a button's form, then read the row afresh."""
    response = signed_in(user).post(page_of(row, button), {"reason": REASON, **answers})
    row.refresh_from_db()
    return response


def report_message(table, *, by, about, text="You play like a turnip."):
    message = chat.say(table_id=table.pk, user=about, text=text)
    return new_reports.file(
        reporter=by, player=about, table_id=table.pk, message=message, complaint="That was rude."
    )


def notes(user):
    return " ".join(user.notes.values_list("text", flat=True))
