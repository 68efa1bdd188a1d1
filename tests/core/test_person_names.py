"""The one order of names, and the one field for them."""

import pytest
from django.core.exceptions import ValidationError

from core import person_names


def test_accents_and_capitals_sort_as_a_reader_expects():
    names = ["Ángel", "ann", "Bob", "Émile", "Eve", "Łucja", "Mary", "Øyvind", "Zoë"]

    assert sorted(set(names), key=person_names.order) == names


def test_the_field_drops_what_cannot_be_stored_or_seen():
    assert person_names.NameField("Name").clean(" Ann\x00 \u202e Lee ") == "Ann Lee"


def test_the_field_checks_the_length_before_it_cleans():
    field = person_names.NameField("Name", cleaner=pytest.fail)

    with pytest.raises(ValidationError) as refusal:
        field.clean("a" * (person_names.LONGEST_TYPED + 1))

    assert refusal.value.code == "max_length"
