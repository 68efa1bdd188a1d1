"""One page of a list's grid, with what was found in each row."""

from typing import Any

from clubs.forms.lists import ListForm
from clubs.lists.grid import UNUSED, Review

MOST_PROBLEMS_LISTED = 10


def shown(form: ListForm, review: Review) -> dict[str, Any]:
    """It stays on the page that was asked for. Otherwise it turns to the first problem."""
    grid, data = review.grid, form.data
    stays = "page" in data or "split" in data or not review.problems
    leaf = form.page(
        data.get("page") or data.get("shown"), showing=None if stays else min(review.problems)
    )
    columns = list(zip(grid.headings, grid.roles, strict=True))
    return {
        "review": review,
        "leaf": leaf,
        "columns": columns,
        "rows": [
            (at, row, review.problems.get(at), review.remarks.get(at) or row.note)
            for at, row in leaf
        ],
        "problems": [
            (grid.rows[at].number, review.problems[at])
            for at in sorted(review.problems)[:MOST_PROBLEMS_LISTED]
        ],
        "unused": [
            heading or f"column {at}"
            for at, (heading, role) in enumerate(columns, 1)
            if role == UNUSED
        ],
        "unticked": [row.number for row in grid.rows if not row.ticked],
    }
