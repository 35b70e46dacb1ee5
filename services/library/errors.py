"""The errors that the library raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...domain.rules.refusal import InputError
from ..files.disk import Unreadable
from ..problems import Problem


class IllegalMove(ValueError):
    """Raised when the rules refuse a move. The message names the rule."""


@contextmanager
def builtin_errors() -> Iterator[None]:
    """Raises the services' errors as Python's own: OSError if a file or the store fails, or else ValueError."""
    try:
        yield
    except (InputError, Problem) as error:
        outside = isinstance(error, Unreadable) or (isinstance(error, Problem) and error.status >= 500)
        raise (OSError if outside else ValueError)(str(error)) from None
