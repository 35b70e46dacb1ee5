"""Exit codes, and which error earns which."""

from ..domain.rules.refusal import InputError
from ..services.files.disk import Unreadable
from ..services.problems import Problem, RefusedMove

FINE = 0
WRONG = 1
FAILED = 2
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def code_for(error: InputError | Problem) -> int:
    examined = isinstance(error, InputError | RefusedMove) and not isinstance(error, Unreadable)
    return WRONG if examined else FAILED
