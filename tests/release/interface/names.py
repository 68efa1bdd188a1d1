"""Modules, and the public names in them with their arguments."""

import ast
import inspect
import re
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from importlib import import_module
from inspect import Parameter
from pathlib import Path

from django.db.models import Model

PACKAGES = ("accounts", "config", "games", "hosting", "moderation", "notifications")
PUBLIC = re.compile(
    r"games\.(rules|bots)\b.*"
    r"|games\.screens\.(screen|choices|registry)"
    r"|\w+\.(models|services|signals)\b.*"
)
MARKS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**", Parameter.KEYWORD_ONLY: ":"}


def modules():
    root = Path(import_module("config").__file__).parent.parent
    files = (file for package in PACKAGES for file in (root / package).rglob("*.py"))
    found = (".".join(file.relative_to(root).with_suffix("").parts) for file in files)
    return sorted(name.removesuffix(".__init__") for name in found if "__main__" not in name)


def public_names():
    """By module: each name that it defines, and its arguments if it takes any."""
    public = map(import_module, filter(PUBLIC.fullmatch, modules()))
    return {
        module.__name__: {name: arguments(module, name) for name in _names_in(module)}
        for module in public
    }


def arguments(module, dotted):
    """As "first second= *rest :keyword :other= **more", where "=" marks a default.

    None for what is not called. Raises AttributeError if there is no such name.
    """
    owner, _, name = dotted.rpartition(".")
    holder = getattr(module, owner) if owner else module
    if owner and name in _fields_of(holder):
        return None
    found = getattr(holder, name)
    is_function = inspect.isroutine(found) or isinstance(found, partial)
    if not callable(found) or not (is_function or _is_made_by_hand(found)):
        return None
    return " ".join(
        MARKS.get(it.kind, "") + it.name + "=" * (it.default is not it.empty)
        for it in inspect.signature(found).parameters.values()
    )


def still_takes(old, new):
    """Whether every call that fitted the arguments `old` fits `new`."""
    old, new = old.split(), new.split()

    def in_order(words):
        return [word.rstrip("=") for word in words if word[0] not in ":*"]

    def named(words):
        return {word.strip(":=") for word in words if word[0] != "*"}

    def needed(words):
        return named(word for word in words if word[-1] != "=")

    def stars(words):
        return {word.count("*") for word in words} - {0}

    return (
        in_order(new)[: len(in_order(old))] == in_order(old)
        and named(old) <= named(new)
        and needed(new) <= needed(old)
        and stars(old) <= stars(new)
    )


def _names_in(module):
    defined = {*getattr(module, "__all__", ()), *_defined_in(module)} - {"logger"}
    for name in sorted(name for name in defined if not name.startswith("_")):
        found = getattr(module, name)
        if type(found).__name__ == "TypeVar":
            continue
        yield name
        if _is_ours(found) and found.__module__ == module.__name__:
            yield from (f"{name}.{member}" for member in members_of(found))


def _defined_in(module):
    for node in ast.parse(Path(module.__file__).read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (it for it in ast.walk(node) if isinstance(it, ast.Name))
            named = {it.id for it in stored if isinstance(it.ctx, ast.Store)}
            yield from named & vars(module).keys()


def members_of(kind):
    own = {name for base in filter(_is_ours, kind.__mro__) for name in vars(base)}
    return sorted(name for name in own | _fields_of(kind) if not name.startswith("_"))


def _fields_of(kind):
    if is_dataclass(kind):
        return {field.name for field in fields(kind)}
    if getattr(kind, "_is_protocol", False):
        return set(kind.__annotations__)
    return set(kind.__members__) if issubclass(kind, Enum) else set()


def _is_ours(found):
    return inspect.isclass(found) and found.__module__.partition(".")[0] in PACKAGES


def _is_made_by_hand(found):
    return (
        _is_ours(found)
        and not issubclass(found, Model | Enum)
        and not getattr(found, "_is_protocol", False)
        and (inspect.isfunction(found.__init__) or issubclass(found, tuple))
    )
