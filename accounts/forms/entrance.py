"""Forms for people who are not signed in."""

from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.contrib.auth.password_validation import validate_password

from accounts.forms import fields
from accounts.models import User
from accounts.services import addresses, codes, names
from core import person_names
from core.limits import client_address, spend


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(login=fields.name(), password=fields.password())


class SignUpForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {
            "username": fields.name(fields.SEEN_BY_OTHERS),
            "password1": fields.new_password("Choose a password"),
            "email": fields.email(
                "Email (optional)", help_text="Other players never see it. A couple can share one."
            ),
        }

    def clean(self) -> Any:
        spend("sign_up", client_address(context.request))
        return super().clean()


class NameAloneForm(fields.RequestForm):
    username = fields.name(fields.SEEN_BY_OTHERS)

    @property
    def name_is_taken(self) -> bool:
        return person_names.TAKEN in self.errors.get("username", ())

    def clean_username(self) -> str:
        return names.available(self.cleaned_data["username"])

    def clean(self) -> None:
        spend("sign_up", client_address(self.request))


class CodeForm(fields.RequestForm):
    """A sign-in code. Validating the form uses the code up."""

    code = forms.CharField(
        label="Sign-in code",
        max_length=500,
        error_messages={"required": "Type the code."},
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "autocorrect": "off"}
        ),
    )
    user: User

    def clean(self) -> None:
        if self.errors:
            return
        spend("sign_in_code", client_address(self.request))
        user = codes.spend(typed=self.cleaned_data["code"])
        if user is None:
            raise forms.ValidationError(
                "That code does not work. Check it, or get a new one: "
                f"a code works once, for {codes.MINUTES} minutes, "
                "and only while the device that made it stays signed in."
            )
        if not user.is_active:
            raise forms.ValidationError(user.refusal)
        self.user = user


class HelpForm(fields.RequestForm):
    username = fields.name()
    message = forms.CharField(
        label="How can the admin reach you? (optional)",
        required=False,
        max_length=300,
        widget=forms.Textarea({"rows": 2}),
    )
    user: User

    def clean(self) -> None:
        if self.errors:
            return
        spend("sign_in_help", client_address(self.request))
        # Sign-up already tells anyone which names are taken.
        user = User.objects.named(self.cleaned_data["username"])
        if user is None:
            raise forms.ValidationError(
                {"username": "Nobody here has that name. Try the one that other players see."}
            )
        self.user = user


class ResetForm(allauth.ResetPasswordForm):
    email = fields.email("Your email address", required=True)

    def clean_email(self) -> str:
        """Match only confirmed addresses: allauth would fall back on unconfirmed ones."""
        email: str = self.cleaned_data["email"].lower()
        confirmed = User.objects.filter(
            emailaddress__email__iexact=email, emailaddress__verified=True
        )
        self.users = list(confirmed.filter(is_active=True))
        return email

    def clean(self) -> None:
        if not self.errors:
            spend("account_mail", client_address(context.request))
            spend("account_mail_to", self.cleaned_data["email"])


class ResetKeyForm(allauth.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"password1": fields.new_password()}

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password, self.user)
        return password

    def clean(self) -> Any:
        if self.user and addresses.confirmed_address(self.user.pk) is None:
            raise forms.ValidationError(
                "This link went to an address that is not confirmed. Use a sign-in code instead."
            )
        return super().clean()
