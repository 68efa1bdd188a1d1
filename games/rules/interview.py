"""The questions that lead a host through a game's house rules. Each one sets one rule."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Cells:
    """The answer "it varies": a list of numbers, typed into a small grid."""

    headings: Sequence[str]
    spare: Sequence[int] = ()  # What new cells start with. Otherwise they repeat the last.


@dataclass(frozen=True)
class Answer:
    """An answer that is offered as a button."""

    value: bool | int | tuple[()] | Cells
    label: str
    note: str = ""


YES_OR_NO = (Answer(value=True, label="Yes"), Answer(value=False, label="No"))


@dataclass(frozen=True)
class Question:
    """A number with too many values to list gets a box, which its `answers` fill in."""

    key: str  # The key of the rule that it sets.
    text: str
    answers: Sequence[Answer] = ()  # With none, it is a plain field.
    help: str = ""
    applies: bool = True  # If the other answers leave it no effect, it is not asked.


@dataclass(frozen=True)
class Section:
    title: str
    questions: Sequence[Question]
