"""Finding a table by its code."""

from django import forms


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Table code",
        max_length=500,  # Room for a whole invitation, pasted.
        error_messages={"required": "Type the code that the host gave you."},
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
            }
        ),
    )
