"""The errors that services raise. A refusal changes nothing, and its text is for the user."""


class Refused(Exception):
    pass


class NoSuchTable(Refused):
    """The table is missing, or not this person's to see: an outsider cannot tell which."""

    def __init__(self) -> None:
        super().__init__("You are not at this table.")


class Stale(Refused):
    """The move was made on an older version of the table."""

    def __init__(self) -> None:
        super().__init__("The table had moved on, so that was not played. Here it is now.")
