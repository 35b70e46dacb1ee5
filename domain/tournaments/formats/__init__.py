"""The tournament formats. Code outside this package asks the `Format`, and never compares `plan.system` with a name.

To add a format, add its name to `plan.System`, and a module of that name here that exports `FORMAT`.
"""

from importlib import import_module
from typing import get_args

from ..plan import System, register_traits
from ..state import Tournament
from .base import Format

FORMATS: dict[System, Format] = {
    system: import_module(f"{__name__}.{system.replace('-', '_')}").FORMAT for system in get_args(System)
}
register_traits(FORMATS)


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.plan.system]
