"""The first run's form."""

from django import forms
from django.contrib.auth import get_user_model, password_validation
from django.core.exceptions import ValidationError

from core import person_names
from hosting.models import Site


class SetupForm(forms.Form):
    admin_name = person_names.NameField(
        "Your name",
        help_text="You sign in with it, and the other players see it.",
        cleaner=person_names.tidy,
        autocomplete="username",
    )
    password = forms.CharField(
        label="Choose a password",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    site_name = Site._meta.get_field("name").formfield(label="What is the site called?")
    sign_up = forms.ChoiceField(
        label="Who may sign up?",
        choices=Site.SignUp.choices,
        initial=Site.SignUp.HOME,
        widget=forms.RadioSelect,
        help_text="The link to a table or a club counts as an invitation.",
    )

    def clean_admin_name(self) -> str:
        """Validate the name by the user model's rules, which also know which names are taken."""
        admin = get_user_model()(username=self.cleaned_data["admin_name"])
        try:
            admin.full_clean(exclude={field.name for field in admin._meta.fields} - {"username"})
        except ValidationError as error:
            raise ValidationError(error.messages[0]) from None
        return admin.get_username()

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        admin = get_user_model()(username=self.cleaned_data.get("admin_name", ""))
        password_validation.validate_password(password, admin)
        return password
