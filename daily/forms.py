"""A person's choices for the daily deal."""

from django import forms


def _hour(hour: int) -> str:
    return "Noon" if hour == 12 else f"{hour % 12} {'am' if hour < 12 else 'pm'}"


class ChoicesForm(forms.Form):
    private = forms.BooleanField(
        label="Keep my scores to myself",
        help_text="Nobody sees that you played, or how. You still see your people.",
        required=False,
    )
    reminder_hour = forms.TypedChoiceField(
        label="Remind me each day",
        help_text="At your own time, and only if you have not yet played that day.",
        choices=[("", "No reminder"), *((hour, _hour(hour)) for hour in range(5, 23))],
        coerce=int,
        empty_value=None,
        required=False,
    )
