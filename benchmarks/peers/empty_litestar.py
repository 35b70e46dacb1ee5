"""A Litestar POST that reads nothing and does nothing, on uvicorn as decklog sets it up."""

import sys

import uvicorn
from litestar import Litestar, post


@post("/empty", status_code=200)
async def empty() -> dict[str, bool]:
    return {"ok": True}


if __name__ == "__main__":
    app = Litestar([empty], logging_config=None)
    uvicorn.run(app, port=int(sys.argv[1]), ws="none", access_log=False, server_header=False, log_level="warning")
