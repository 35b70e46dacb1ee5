"""Serves the web page, with its scripts and style sheets."""

from functools import cache
from pathlib import Path

from litestar import Response, get
from litestar.params import FromPath

from ...problems import Problem
from ...rendering.verifier.page import verifier_page

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

_STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`, which on some systems reports JavaScript as plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}


@cache
def _files() -> dict[str, Path]:
    """Lists the files that may be served. Paths are only looked up here, so none can reach another file."""
    return {f"/{file.relative_to(_STATIC).as_posix()}": file for file in _STATIC.rglob("*") if file.suffix in _TYPES}


def _served(name: str) -> Response[bytes]:
    if (file := _files().get(name)) is None:
        raise Problem("not-found", "There is no such file.")
    return Response(file.read_bytes(), media_type=_TYPES[file.suffix], headers=_HEADERS)


@get("/", include_in_schema=False, sync_to_thread=True)
def get_page() -> Response[bytes]:
    return _served("/index.html")


@get("/verifier.html", include_in_schema=False, sync_to_thread=True)
def get_verifier() -> Response[bytes]:
    """The page holds the rest of its policy itself, so that a saved copy keeps it."""
    headers = _HEADERS | {"Content-Security-Policy": "frame-ancestors 'none'"}
    return Response(verifier_page(), media_type="text/html", headers=headers)


@get("/static/{name:path}", include_in_schema=False, sync_to_thread=True)
def get_file(name: FromPath[str]) -> Response[bytes]:
    return _served(name)
