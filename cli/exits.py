"""The exit codes of the commands."""

from ..domain.rules.refusal import InputError
from ..services.files.disk import Unreadable
from ..services.problems import Problem, RefusedMove

OK = 0
CHECK_FAILED = 1
ERROR = 2
# As a shell reports death by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def code_for(error: InputError | Problem) -> int:
    """Returns CHECK_FAILED if the input was examined and is wrong, or ERROR if the command could not do its job."""
    examined = isinstance(error, InputError | RefusedMove) and not isinstance(error, Unreadable)
    return CHECK_FAILED if examined else ERROR
