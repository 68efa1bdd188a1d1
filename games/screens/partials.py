"""Drawing the table's templates, which escape every value that no template drew.

What they draw goes down every player's socket, so a template's layout is left out: a line break
between two tags or values leaves nothing, and any other leaves one space.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from django.template import Context, Engine, Template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from games.screens.screen import REMEMBERED

_BREAK_BETWEEN_TAGS = re.compile(r"(?<=[>}])\s*\n\s*(?=[<{])")
_BREAK = re.compile(r"\s*\n\s*")


def draw(template: str, /, **values: object) -> SafeString:
    """Render a template, with no cache."""
    return _compiled(template).render(Context(values, use_l10n=False, use_tz=False))


def remembered(template: str) -> Callable[..., SafeString]:
    """A template as a function of small, hashable values, with a memo of its own."""

    # `typed`: a plain string equals safe HTML of the same spelling, but must be escaped.
    @lru_cache(REMEMBERED, typed=True)
    def drawn(**values: object) -> SafeString:
        return draw(template, **values)

    return drawn


def joined(pieces: Iterable[str]) -> SafeString:
    """Concatenate pieces of HTML. As in a template, a piece that is plain text is escaped."""
    safe = [it if type(it) is SafeString else conditional_escape(it) for it in pieces]
    return SafeString("".join(safe))


@cache
def _compiled(template: str) -> Template:
    engine = Engine.get_default()
    found = engine.get_template(template)
    source = _BREAK.sub(" ", _BREAK_BETWEEN_TAGS.sub("", found.source.strip()))
    return Template(source, found.origin, found.name, engine)
