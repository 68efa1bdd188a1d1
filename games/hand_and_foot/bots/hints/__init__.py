"""Why the strong bot makes its move, told from the facts of the position.

Each part of a hint is a pattern for a `Phrase`, in which `$melt` and `$red` are the table's words.
"""
