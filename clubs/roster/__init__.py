"""Reading names out of a list that was pasted from a mail or a spreadsheet. Plain Python."""

from collections.abc import Iterable, Iterator

from clubs.roster import lines
from clubs.roster.entry import Entry, Verdict
from clubs.roster.names import fault
from core.lookalikes import NameSet

__all__ = ["Entry", "Verdict", "fault", "read"]


def read(text: str, known: Iterable[str] = ()) -> Iterator[Entry]:
    """Parse a pasted list. Every non-blank line gives an entry, so none is silently dropped."""
    here, seen = NameSet(known), NameSet()
    for entry in lines.entries(text):
        is_new = entry.verdict == Verdict.NEW
        if entry.verdict == Verdict.UNFIT:
            yield entry
        elif problem := fault(entry.text):
            yield Entry(entry.text, Verdict.UNFIT, problem if is_new else entry.note)
        elif entry.text in here:
            yield Entry(entry.text, Verdict.KNOWN, "Already on the roster.")
        elif entry.text in seen:
            advice = "A repeat. If this is a second person, add an initial."
            yield Entry(entry.text, Verdict.REPEAT, advice)
        else:
            if is_new:
                seen.add(entry.text)
            yield entry
