"""A member's phone and address, and a message to the club."""

from django import forms

from accounts.forms.fields import RequestForm
from clubs.forms.fields import LineField, LinesField
from clubs.models.announcement import LONGEST_MESSAGE
from clubs.models.member import LONGEST_PHONE


class ContactForm(RequestForm):
    phone = LineField(
        longest=LONGEST_PHONE, missing="", required=False, widget=forms.TextInput({"type": "tel"})
    )
    email = forms.EmailField(
        label="Email address",
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "off"}),
        error_messages={"invalid": "Give one email address, such as ann@example.com."},
    )


class MessageForm(RequestForm):
    text = LinesField(label="Your message", longest=LONGEST_MESSAGE, missing="Type a message.")
