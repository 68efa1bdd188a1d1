"""The lines of a list that are not names: headings, and the mail that it came in."""

import re

from core import person_names
from games.catalogue import GAMES

MAIL_HEADER = re.compile(
    r"(?:from|sent|date|subject|reply-to):|sep=.?$|```|-+ ?(?:forwarded|original) message",
    re.IGNORECASE,
)
SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks|thank you|cheers|(?:kind |best |warm )?regards|best wishes|sincerely"
    r"|all the best|see you)(?: [a-z ]{1,20})?[,.!]*|(?:best|love|yours|hugs)[,!]|--",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))\b|sent from |get outlook"
)
_SENTENCE = re.compile(r" (?:is|are|we|you|for|this|that|to|our|will|have|if|at|with) |[a-z]!$")
_SECTION = re.compile(
    r"(?:table|team|group|pair|week) \w{1,2}|(?:grand |sub)?totals?(?: \d+)?|subs|substitutes"
    r"|reserves|alternates|guests|regulars|wait(?:ing)? ?list|(?:new )?(?:members|players)"
    r"|(?:not )?coming|men|women|ladies|couples|singles"
)
_GAMES = [(game.short_name or game.name).lower() for game in GAMES.values()]
_TITLE = re.compile(
    r"\b(?:roster|members|players|names|club|group|league|sign-?ups?|attendance|regulars|cards"
    r"|game|night|season|canasta|(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    r"|(?:19|20)\d\d(?<![\d-]\d{4})(?<!\d \d{4}))\b|\b(?:the|our|phone) list"
    + "".join(f"|{name.replace(' and ', ' (?:and|&) ')}" for name in _GAMES)
)
_LABEL = re.compile(r"([^:,;\t@]{1,40}): +(?=\S)")


def doubt(text: str, *, at_the_top: bool) -> str:
    """Why this line, or this row's name, is probably nobody's name."""
    low = text.casefold()
    if _GREETING.match(low):
        return "This looks like part of a mail."
    if low.endswith(":") or _SECTION.fullmatch(low.strip("#*=_- ")):
        return "This looks like a heading."
    if at_the_top and _TITLE.search(low) and "@" not in low:
        return "This looks like a heading."
    return "This looks like a sentence." if _SENTENCE.search(text) else ""


def unlabelled(line: str) -> str:
    """What follows "To:" or "Table 1:"."""
    if found := _LABEL.match(line):
        label = person_names.clean(found[1]).casefold()
        if label in ("to", "cc", "bcc") or _SECTION.fullmatch(label) or _TITLE.search(label):
            return line[found.end() :]
    return line
