"""A list as the organiser sees and edits it, and what remains to be settled about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from clubs.lists.files import Sheets

UNUSED = "unused"  # A column's role. The empty role is one that she has yet to choose.
MOST_QUESTIONS = 60  # At a time. Each is a form field, and Django reads 1,000 at most.

Choices = list[tuple[str, str]]


@dataclass
class Row:
    number: int
    cells: list[str]
    ticked: bool = True
    note: str = ""  # Why it is not ticked, or what it was before it was tidied.


@dataclass
class Grid:
    headings: list[str]
    roles: list[str]
    rows: list[Row]
    answers: dict[str, str] = field(default_factory=dict)
    sheet: str = ""
    sheets: Sheets = field(default_factory=dict)  # All of a workbook that has several.

    def columns(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def cells(self, row: Row, role: str) -> list[str]:
        return [row.cells[at] for at in self.columns(role)]

    def first(self, row: Row, role: str) -> str:
        return next(filter(None, self.cells(row, role)), "")

    def ticked(self) -> list[tuple[int, Row]]:
        return [(at, row) for at, row in enumerate(self.rows) if row.ticked]


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    choices: Choices
    answer: str  # Or, until there is one, the likeliest.
    is_open: bool


@dataclass
class Review:
    """What reading a grid found. Nothing is saved until it `is_settled`."""

    grid: Grid
    faults: list[str] = field(default_factory=list)  # Of the whole list.
    problems: dict[int, str] = field(default_factory=dict)  # By a row's index, like `remarks`.
    remarks: dict[int, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if "" in self.grid.roles:
            self.faults.append("Say what each column is, or leave it out.")

    def ask(self, key: str, text: str, choices: Choices, likeliest: str = "") -> str:
        """The answer, or an empty string if there is none yet."""
        answer = self.grid.answers.get(key, "")
        answer = answer if answer in dict(choices) else ""
        self.questions[key] = Question(key, text, choices, answer or likeliest, not answer)
        return answer

    @property
    def asked(self) -> list[Question]:
        """The questions to show, in the order of the list unless there are too many."""
        found = list(self.questions.values())
        if len(found) > MOST_QUESTIONS:
            found.sort(key=lambda it: not it.is_open)
        return found[:MOST_QUESTIONS]

    @property
    def has_open_questions(self) -> bool:
        return any(it.is_open for it in self.questions.values())

    @property
    def is_settled(self) -> bool:
        return not (self.faults or self.problems or self.has_open_questions)


def role_of(heading: str, patterns: Mapping[str, str]) -> str:
    """The first role whose pattern is the whole heading, or an empty string."""
    words = " ".join(re.findall(r"[^\W\d_]+|\d+|[#%]", heading.lower()))
    return next((role for role, it in patterns.items() if re.fullmatch(it, words)), "")
