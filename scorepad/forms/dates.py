"""The day of a game that is entered afterwards."""

from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone

EARLIEST = date(1950, 1, 1)


def played_on_field() -> forms.DateField:
    return forms.DateField(
        label="Played on an earlier day? (optional)",
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": "Give a day, such as 2025-01-31."},
        validators=[
            MinValueValidator(EARLIEST, f"Give a day in {EARLIEST.year} or later."),
            MaxValueValidator(timezone.localdate, "That day has not come yet."),
        ],
    )
