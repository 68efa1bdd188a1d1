"""Forms for a signed-in person's own account."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from accounts.forms import fields
from accounts.http import SignedInRequest
from accounts.models import User
from accounts.pictures import PICTURES
from accounts.services import names, preferences, seat_recovery
from core.limits import client_address, spend


class GuardedForm(fields.RequestForm):
    """A form that asks for the current password, because tablets are left signed in."""

    oldpassword = fields.password("Your current password")

    def __init__(self, request: SignedInRequest, *, waived: bool = False, **kwargs: Any) -> None:
        super().__init__(request, **kwargs)
        self.user = request.user
        if waived or not self.user.has_usable_password():
            del self.fields["oldpassword"]

    def clean(self) -> None:
        if "oldpassword" not in self.cleaned_data:
            return
        spend("sign_in_name", self.user.name_key)
        if not self.user.check_password(self.cleaned_data["oldpassword"]):
            self.add_error("oldpassword", "That is not your current password.")


class PasswordForm(GuardedForm):
    password1 = fields.new_password()

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password, self.user)
        return password


class NameForm(GuardedForm):
    username = fields.name(fields.SEEN_BY_OTHERS)
    field_order = ["username"]

    def clean_username(self) -> str:
        return names.available(self.cleaned_data["username"], to=self.user)

    def clean(self) -> None:
        if refusal := names.why_fixed(self.user):
            raise forms.ValidationError(refusal)
        super().clean()
        if not self.errors and self.cleaned_data["username"] != self.user.name:
            spend("rename", str(self.user.pk))


class NumberForm(fields.RequestForm):
    number = forms.IntegerField(
        label="The number on that browser's screen",
        min_value=seat_recovery.NUMBERS[0],
        max_value=seat_recovery.NUMBERS[-1],
        error_messages=dict.fromkeys(
            ["required", "invalid", "min_value", "max_value"], "Type the number. It has two digits."
        ),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )


class DeleteForm(GuardedForm):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to delete your account."},
    )


class EmailForm(fields.RequestForm):
    email = fields.email(
        "Email address", help_text="A couple can share one. Leave it empty to remove it."
    )

    def clean(self) -> None:
        if email := self.cleaned_data.get("email"):
            spend("account_mail", client_address(self.request))
            spend("account_mail_to", email.lower())


class PreferencesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = preferences.FIELDS
        labels = {
            "easy_to_see": "Easy to see: large words and strong colours",
            "read_aloud": "Read moves and “your turn” aloud",
            "show_points": "Show each card’s points on it",
            "explain_terms": "Underline a game’s terms, to tap for their meaning",
            "high_first": "Sort my hand with high cards first",
            "confirm_discards": "Ask before I discard a wild or a card that I could play",
            "sounds": "Soft sounds",
            "theme": "Light or dark",
        }
        widgets = {"theme": forms.RadioSelect}


class PictureForm(forms.Form):
    picture = forms.ChoiceField(
        choices=PICTURES,
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Tap one of these pictures."),
    )
