"""A digest of each stored column, which is the same on either database."""

import hashlib
import json

from django.apps import apps

APPS = (
    *("account", "accounts", "clubs", "games", "hosting", "moderation", "notifications"),
    *("daily", "scorepad", "sessions"),
)


def every_column():
    """By model: its last key, and the digest of each column."""
    models = [model for model in apps.get_models() if model._meta.app_label in APPS]
    return {
        model._meta.label: {
            "last": last,
            "columns": digests(model._meta.label, last, _columns(model)),
        }
        for model in models
        if not model._meta.proxy
        and (last := max(model._base_manager.values_list("pk", flat=True), default=None))
    }


def digests(label, last, columns):
    """Of the rows up to the key `last`, so that a migration may add rows and columns."""
    rows = apps.get_model(label)._base_manager.values_list("pk", *columns)
    kept = sorted((row for row in rows if row[0] <= last), key=lambda row: row[0])
    return {name: _digest([row[at] for row in kept]) for at, name in enumerate(columns, start=1)}


def _columns(model):
    return [field.attname for field in model._meta.concrete_fields]


def _digest(values):
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:12]
