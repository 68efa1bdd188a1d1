"""Pieces of the table that both games are built from."""

from games.rules.words import counted
from games.screens.cards import BACK, GAP


def stock(size: int, *, seated: bool) -> str:
    return heap("stock", BACK if size else GAP, "Stock", counted(size, "card"), seated=seated)


def heap(target: str, top: str, title: str, note: str, *, seated: bool) -> str:
    """The stock or the discards. Only someone with a seat can tap it."""
    content = f"{top}<span>{title} <small>{note}</small></span>"
    if seated:
        return f"<button id={target} class=heap data-target={target}>{content}</button>"
    return f"<div id={target} class=heap>{content}</div>"


def target_button(target: str, label: str) -> str:
    return f"<button id={target} class='button small' data-target={target}>{label}</button>"
