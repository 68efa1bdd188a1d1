"""Updating a table's form when one answer affects others."""

from django.http import QueryDict

from games.forms.answers import as_posted, cell_names, cells_in_use
from games.forms.table import TableForm
from games.rules.interview import Cells


def revised(form: TableForm, changed: str) -> QueryDict:
    """The form's new values after the field named `changed` was changed."""
    data = _copy(form)
    data["shown"] = form.chosen.key
    if changed == "size":
        data["size_chosen"] = "on"
    if changed == "preset":
        _start_again(form, data)
    else:
        if form.chosen != form.shown_set:
            _write_out(form, data)
        _drop_what_has_no_effect(form, data)
        _fit_the_grids(form, data)
    return data


def resized(form: TableForm) -> QueryDict:
    """Fit the number of seats to the rules, unless someone chose it."""
    data = _copy(form)
    if not data.get("size_chosen") and (sizes := form.sizes()):
        data["size"] = str(min(sizes, key=lambda size: abs(size - form.seats)))
    return data


def _copy(form: TableForm) -> QueryDict:
    data = QueryDict(mutable=True)
    data.update(dict(form.data.items()))
    return data


def _start_again(form: TableForm, data: QueryDict) -> None:
    """Reset to a chosen set. A preset keeps the host's answers to `in_plain_view` rules."""
    chosen = form.chosen
    for rule in form.game.rules:
        if not (rule.in_plain_view and chosen.is_preset):
            _put(data, rule.key, chosen.options[rule.key])
    for key in form.wording_keys:
        data.pop(key, None)
    if form.edited and data.get("save_as") == form.edited.saved_as and chosen != form.edited:
        data["save_as"] = ""
    if not data.get("size_chosen") or form.seats not in chosen.sizes:
        data["size"] = str(form.usual_size(chosen))


def _write_out(form: TableForm, data: QueryDict) -> None:
    """Handle an answer posted before the page was redrawn for a newly chosen set."""
    for key, value in form.options().items():
        if key not in form.errors:
            _put(data, key, value)
    for key, usual in form.wording_keys.items():
        data[key] = form.words().get(key, usual)


def _drop_what_has_no_effect(form: TableForm, data: QueryDict) -> None:
    if form.errors.keys() & form.options().keys() or form.options() == form.chosen.options:
        return
    for section in form.sections:
        for question in section.questions:
            if not question.applies:
                _put(data, question.key, form.usual.options[question.key])


def _fit_the_grids(form: TableForm, data: QueryDict) -> None:
    """Resize the grids, since one answer may set how many cells another has."""
    for question in (it for section in form.sections for it in section.questions):
        grids = [it.value for it in question.answers if isinstance(it.value, Cells)]
        if cells_in_use(data.get(question.key)) is None:
            continue
        if not grids:
            data[question.key] = data.get(cell_names(question.key)[0], "")
        elif data[question.key] not in [as_posted(it) for it in grids]:
            data[question.key] = as_posted(grids[0])


def _put(data: QueryDict, key: str, value: object) -> None:
    """Store an answer. A list overwrites every cell, so that none is left from before."""
    data[key] = ", ".join(map(str, value)) if isinstance(value, list) else as_posted(value)
