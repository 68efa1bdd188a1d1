"""What a player's name may be, and when two names count as the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError

LONGEST = 40
LONGEST_TYPED = 200  # Room for stray spaces, and for accents that are typed apart.
BOT_NAMES = ("Teapot", "Biscuit", "Kettle", "Ladle", "Pepper", "Crumpet", "Whisk", "Thimble")
TAKEN = "Someone here already has that name. Add an initial or a nickname."

_PUNCTUATION = " '’-._,&@+·・\u05f3\u05f4\u0f0b"  # Hebrew's geresh and gershayim; Tibetan's tsheg.
_TYPED_FOR_AN_APOSTROPHE = re.compile("[‘´`]")
# Persian and the scripts of India are spelt with the two joiners.
_JOINERS = "\u200c\u200d"
# Unicode files these under letters and marks, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Tablets curl apostrophes as they are typed, Turkish has an i with no dot, and Greek drops its
# accents in capitals.
_ALIKE = str.maketrans("’ʼ\u05f3ıάέήίόύώ", "'''iαεηιουω", _JOINERS)
_MOST_MARKS_IN_A_ROW = 5
# Normalising takes quadratic time on a run of accents, so it is given bounded pieces.
_PIECE = re.compile(rf"\S{{1,{LONGEST_TYPED}}}")


def tidy(text: str) -> str:
    """The name as it is stored and shown."""
    text = _TYPED_FOR_AN_APOSTROPHE.sub("’", text)
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), text)
    return " ".join(_BLANKS.sub("", text).split())


def key(text: str) -> str:
    """What is left of a name when case, extra spaces and the style of apostrophe are set aside."""
    return tidy(tidy(text).casefold().translate(_ALIKE).replace("i\u0307", "i"))


def _is_allowed(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in _PUNCTUATION + _JOINERS


def nearest(text: str) -> str:
    """The name without the signs that an account's may not have, such as brackets."""
    return tidy("".join(it if _is_allowed(it) else " " for it in tidy(text)))


def validate(text: str) -> None:
    if len(text) > LONGEST_TYPED or len(name := tidy(text)) > LONGEST:
        raise ValidationError(f"A name can have {LONGEST} characters at most.")
    classes = "".join(unicodedata.category(character)[0] for character in name)
    for character in name:
        if not _is_allowed(character):
            shown = f"“{character}”" if character.isprintable() else "invisible characters"
            shown = "quotation marks" if character in '"“”„' else shown
            raise ValidationError(
                f"A name cannot have {shown} in it. Letters, digits, spaces and apostrophes work."
            )
    if "L" not in classes and "N" not in classes:
        raise ValidationError("A name needs at least one letter or digit.")
    if "M" * (_MOST_MARKS_IN_A_ROW + 1) in classes:
        raise ValidationError("That name has too many accents on one letter.")
