"""Changing a member."""

from django import forms

from accounts.forms.fields import RequestForm
from clubs.lists import names
from core import person_names


class NameForm(RequestForm):
    name = person_names.NameField("Name in the club")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if fault := names.fault(name):
            raise forms.ValidationError(fault)
        return name
