"""Joins the verifier's source files into one page."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template

_SOURCE = Path(__file__).with_name("source")
# They share one scope, and each uses only those before it.
_SCRIPTS = (
    "basics", "notes", "record", "receipts", "findings",
    "chance", "seats", "game", "tournament", "zip", "bundle", "page",
)  # fmt: skip


@cache
def verifier_page() -> bytes:
    """Makes the page. Its Content-Security-Policy allows its own script and style sheet, and no request."""
    script, style = "\n".join(_read(f"{name}.js") for name in _SCRIPTS), _read("page.css")
    parts = {"script": script, "script_hash": _hash(script), "style": style, "style_hash": _hash(style)}
    return Template(_read("page.html")).substitute(parts).encode()


def _read(name: str) -> str:
    return (_SOURCE / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
