"""Running the application on uvicorn."""

import socket

import uvicorn
from uvicorn.supervisors import Multiprocess

from ..problems import Problem


def listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except OSError as error:
        raise Problem("unavailable", f"Cannot listen on {address} port {port}: {error.strerror}.") from None
    listener.set_inheritable(True)
    return listener


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        f"{__package__}.app:create_app", factory=True, workers=workers, access_log=False, log_level="warning"
    )
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run([listener])
