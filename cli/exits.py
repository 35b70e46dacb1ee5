"""Exit codes, and which error earns which."""

from ..domain.rules.refusal import Fault
from ..services.files import Unreadable
from ..services.problems import Problem, RefusedMove

FINE = 0
WRONG = 1
FAILED = 2
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def code_for(error: Fault | Problem) -> int:
    examined = isinstance(error, Fault | RefusedMove) and not isinstance(error, Unreadable)
    return WRONG if examined else FAILED
