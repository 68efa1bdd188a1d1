"""The site's Help, drawn from the Markdown in docs/players/."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.token import Token

INDEX = "README"

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    title: str
    questions: list[tuple[str, str]]  # Each second-level heading's id and text.
    html: SafeString  # Everything under the title.


@cache
def files() -> dict[str, Path]:
    return {it.stem: it for it in settings.HELP_DIR.glob("*.md")}


@lru_cache(maxsize=64)
def page(name: str, query: str = "") -> Page:
    """One of `files()`. `query` is added to its links to other pages of Help."""
    _, title, _, *tokens = _markdown.parse(files()[name].read_text(encoding="utf-8"))
    questions = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
            if token.tag == "h2":
                questions.append((slugify(following.content), following.content))
        _point_at_the_site(token.children or [], query)
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return Page(title.content, questions, mark_safe(html))


def _point_at_the_site(inline: list[Token], query: str) -> None:
    """Turn file names into addresses. A link to a manual that the site lacks becomes plain text."""
    is_elsewhere = False
    for token in inline:
        if token.type == "image":
            token.attrSet("src", static(f"help/{token.attrs['src']}"))
        elif token.type == "link_open":
            file, mark, heading = str(token.attrs["href"]).partition("#")
            name = file.removesuffix(".md")
            token.hidden = is_elsewhere = bool(file) and name not in files()
            if name in files():
                path = reverse("help", args=[] if name == INDEX else [name])
                token.attrSet("href", f"{path}{query}{mark}{heading}")
        elif token.type == "link_close":
            token.hidden = is_elsewhere
