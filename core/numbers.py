"""Scores as they are printed."""


def points(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{points(number)}" if number > 0 else points(number)
