"""The options that a game offers, and how chosen values are checked, parsed and printed."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from .refusal import Refusal, malformed
from .words import listed, quoted

Options = Mapping[str, str | int | None]

_NUMBER = re.compile(r"-?[0-9]{1,12}")


class _Option(Struct, frozen=True, kw_only=True):
    """`since_format` is the oldest log format that may name the option.

    An option that came after format 1 is left out while it has its default. So a game that does not use it has the same
    log, and an import the same id, as before the option was added.
    """

    since_format: int = 1


class Choice(_Option, frozen=True):
    """An option whose value is one of a few words. The first is the default."""

    name: str
    values: tuple[str, ...]

    @property
    def default(self) -> str:
        return self.values[0]

    @property
    def allowed(self) -> str:
        return listed(self.values, "or")

    def accepts(self, value: object) -> bool:
        return value in self.values


class Number(_Option, frozen=True):
    """An option whose value is a whole number in a range, in steps. It may be None only if its default is None."""

    name: str
    default: int | None
    least: int
    most: int
    step: int = 1

    @property
    def values(self) -> range:
        return range(self.least, self.most + 1, self.step)

    @property
    def allowed(self) -> str:
        if self.step > 1:
            return listed(self.values, "or")
        return f"a whole number from {self.least} to {self.most}"

    def accepts(self, value: object) -> bool:
        if value is None:
            return self.default is None
        return type(value) is int and value in self.values


Option = Choice | Number


def configure(offered: Sequence[Option], chosen: Options) -> Options | Refusal:
    """Checks the chosen values, and returns the options as a log holds them, with defaults for the rest."""
    by_name = {option.name: option for option in offered}
    for name, value in chosen.items():
        if name not in by_name:
            return malformed(f"This version has no option {quoted(name)}. It has {listed(by_name)}.")
        if not by_name[name].accepts(value):
            kind = "the text " if isinstance(value, str) and _NUMBER.fullmatch(value) else ""
            return malformed(f"The option {name} is {by_name[name].allowed}, not {kind}{quoted(str(value))}.")
    values = [(option, chosen.get(option.name, option.default)) for option in offered]
    return {option.name: value for option, value in values if option.since_format == 1 or value != option.default}


def parse_options(text: str) -> Options | Refusal:
    """Reads `target=300, hands=none`."""
    chosen: dict[str, str | int | None] = {}
    joined = "=".join(part.strip() for part in text.lower().split("="))
    for item in joined.replace(",", " ").split():
        name, _, value = item.partition("=")
        if not name or not value:
            return malformed(f"An option is written name=value, not {quoted(item)}.")
        if name in chosen:
            return malformed(f"The option {quoted(name)} is given twice.")
        chosen[name] = int(value) if _NUMBER.fullmatch(value) else None if value == "none" else value
    return chosen


def format_options(options: Options) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items() if value is not None)
