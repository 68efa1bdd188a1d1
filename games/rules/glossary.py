"""The words that a table uses for the things of its game. They never change how it is played.

A sentence asks the glossary for a word as it is made: `glossary["stock"]` in Python, and
`{{ glossary.stock }}` in a template. One that is made before its table is known is a `Phrase`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import Template
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from games.rules.game import AnyGame

Words = dict[str, str]  # As they are stored: a `Wording`'s key, and the key of its chosen `Term`.


@dataclass(frozen=True)
class Term:
    """One way of saying something."""

    key: str
    label: str
    instead: Mapping[str, str] = field(default_factory=dict)  # By the usual word, in lower case.


@dataclass(frozen=True)
class Wording:
    """A choice of words that a game offers."""

    key: str
    question: str
    terms: Sequence[Term]  # The first is the usual one.


@dataclass(frozen=True, slots=True)
class Glossary:
    instead: tuple[tuple[str, str], ...] = ()  # Each usual word with the table's own.

    def __getitem__(self, usual: str) -> str:
        """The table's word, with a capital if the usual one is given with one."""
        word = dict(self.instead).get(usual.lower(), usual)
        return word.capitalize() if usual.istitle() else word

    def say(self, text: str | Exception) -> str:
        """A `Phrase`, or an error raised with one, in these words. Other text stays as it is."""
        said = text.args[0] if isinstance(text, Exception) and text.args else text
        return self._fill(said.pattern) if isinstance(said, Phrase) else str(text)

    def _fill(self, pattern: str) -> str:
        template = Template(pattern)
        return template.substitute({word: self[word] for word in template.get_identifiers()})


USUAL = Glossary()


class Phrase(str):
    """Text in the usual words, which `Glossary.say` can make again in others.

    Its pattern marks each word that may differ: `"The $stock is empty"`, `"${stock}s"`.
    Nothing that a person typed belongs in a pattern, and joining a phrase gives plain text:
    use `sentences`, or put its `pattern` in another.
    """

    __slots__ = ("pattern",)
    pattern: str

    def __new__(cls, pattern: str) -> Self:
        phrase = super().__new__(cls, USUAL._fill(pattern))
        phrase.pattern = pattern
        return phrase

    def __str__(self) -> Self:
        """Return self, so that `str(error)` is still the phrase that the error was raised with."""
        return self


def sentences(*texts: str) -> Phrase:
    """Phrases and plain text, one after another."""
    patterns = [it.pattern if isinstance(it, Phrase) else it.replace("$", "$$") for it in texts]
    return Phrase(" ".join(patterns))


def tidy(game: "AnyGame", words: Mapping[str, str] | None) -> Words:
    """Keep only the word choices that the game offers and that are not its defaults."""
    return {key: term.key for key, term in _chosen(game, words or {}).items()}


def of(game: "AnyGame", words: Mapping[str, str]) -> Glossary:
    terms = _chosen(game, words).values()
    return Glossary(tuple(pair for term in terms for pair in term.instead.items()))


def _chosen(game: "AnyGame", words: Mapping[str, str]) -> dict[str, Term]:
    return {
        wording.key: term
        for wording in game.wordings
        for term in wording.terms[1:]
        if words.get(wording.key) == term.key
    }
