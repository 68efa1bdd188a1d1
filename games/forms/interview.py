"""The questions of a table's form, with their answers so far, as values for its template."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.forms.answers import as_posted, cell_names, cells_in_use, padded
from games.forms.rules import LONGEST_MENU
from games.forms.table import TableForm
from games.rules import house_rules
from games.rules.game import Rule
from games.rules.glossary import Wording
from games.rules.interview import Cells, Question


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    note: str = ""


@dataclass(frozen=True)
class Cell:
    name: str
    value: str
    heading: str  # Empty while the grid is unused. It is still posted, so it keeps its value.


@dataclass(frozen=True)
class Asked:
    key: str
    text: str
    control: Literal["buttons", "box", "menu", "tick"]
    value: str
    choices: Sequence[Choice] = ()  # Beside a box, they fill it in.
    cells: Sequence[Cell] = ()
    cell_choices: Sequence[Choice] = ()  # With none, the cells are boxes.
    help: str = ""
    errors: Sequence[str] = ()
    changed: bool = False
    hidden: bool = False
    is_one_number: bool = False

    @property
    def is_a_choice(self) -> bool:
        return any(it.value == self.value for it in self.choices)


@dataclass(frozen=True)
class Interview:
    in_plain_view: list[Asked]
    sections: list[tuple[str, list[Asked]]]

    @property
    def questions(self) -> list[Asked]:
        return [*self.in_plain_view, *(it for _, asked in self.sections for it in asked)]

    @property
    def changes(self) -> int:
        return sum(it.changed for _, asked in self.sections for it in asked)


def of(form: TableForm) -> Interview:
    rules = {rule.key: rule for rule in form.game.rules}
    sections = [
        (section.title, [_asked(form, rules[it.key], it) for it in section.questions])
        for section in form.sections
    ]
    if words := [_wording(form, it) for it in form.game.wordings]:
        sections.insert(0, ("Your words", words))
    plain = [
        _asked(form, rule, house_rules.plain_question(rule, form.glossary))
        for rule in rules.values()
        if rule.in_plain_view
    ]
    return Interview(plain, sections)


def _wording(form: TableForm, wording: Wording) -> Asked:
    key = wording.key
    return Asked(
        key,
        wording.question,
        "buttons",
        form.words().get(key, wording.terms[0].key),
        [Choice(term.key, term.label) for term in wording.terms],
        errors=[str(it) for it in form.errors.get(key, ())],
        changed=form.words().get(key) != form.chosen.words.get(key),
    )


def _asked(form: TableForm, rule: Rule, question: Question) -> Asked:
    key, value = rule.key, form.options()[rule.key]
    errors = [str(it) for it in form.errors.get(key, ())]
    choices = [Choice(as_posted(it.value), it.label, it.note) for it in question.answers]
    grid = _grid_in_use(form, question)
    control = _control(rule, question)
    if grid:
        posted = as_posted(grid)
    elif errors:
        control, choices = "box", choices if control == "box" else []
        posted = form.data[key]
    elif isinstance(value, list) and not any(
        isinstance(it.value, Cells) for it in question.answers
    ):
        control, choices, posted = "box", [], ", ".join(map(str, value))
    else:
        posted = as_posted(value)
    has_cells = any(isinstance(it.value, Cells) for it in question.answers)
    return Asked(
        key,
        question.text,
        control,
        posted,
        _menu(rule, choices) if control == "menu" else choices,
        _cells(form, question, grid) if has_cells else (),
        _menu(rule, choices) if len(rule.allowed) <= LONGEST_MENU else (),
        question.help,
        errors,
        is_one_number=rule.kind == "number" and not rule.by_round,
        changed=value != form.chosen.options[key],
        # An answer that has no effect still shows while it is not the usual one.
        hidden=not (question.applies or errors or value != form.usual.options[key]),
    )


def _control(rule: Rule, question: Question) -> Literal["buttons", "box", "menu", "tick"]:
    if rule.kind == "number" and len(rule.allowed) > LONGEST_MENU:
        return "box"
    if question.answers:
        return "buttons"
    return "tick" if rule.kind == "flag" else "menu"


def _menu(rule: Rule, named: Sequence[Choice]) -> list[Choice]:
    labels = {it.value: it.label for it in named}
    return [Choice(str(it), labels.get(str(it), str(it))) for it in rule.allowed]


def _grid_in_use(form: TableForm, question: Question) -> Cells | None:
    """The grid of as many cells as there are numbers, or else the only one on offer."""
    grids = [it.value for it in question.answers if isinstance(it.value, Cells)]
    key, value = question.key, form.options()[question.key]
    count = cells_in_use(form.posted(key))
    if count is None and key not in form.errors and isinstance(value, list) and value:
        count = len(value)
    if count is None or not grids:
        return None
    return next((it for it in grids if len(it.headings) == count), grids[0])


def _cells(form: TableForm, question: Question, grid: Cells | None) -> list[Cell]:
    key, names = question.key, cell_names(question.key)
    value = form.options()[key]
    numbers = value if isinstance(value, list) else [value]
    spare = next(it.value.spare for it in question.answers if isinstance(it.value, Cells))
    starts = padded([*numbers, *spare[len(numbers) :]], len(names))
    typed = form.data if cells_in_use(form.posted(key)) is not None else {}
    headings = [*(grid.headings if grid else ()), *[""] * len(names)]
    return [
        Cell(name, str(typed.get(name, start)), heading)
        for name, start, heading in zip(names, starts, headings, strict=False)
    ]
