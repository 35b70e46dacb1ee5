"""What the commands that write a bundle share."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..services.problems import Problem
from .terminal import output

_NOT_A_ZIP = {".html", ".htm", ".pdf", ".csv", ".txt", ".xlsx", ".ods", ".docx"}


def bundle_file(file: Path | None) -> Path | None:
    """Refuses a name that promises a document, since a bundle is always a zip file."""
    if file and file.suffix.lower() in _NOT_A_ZIP:
        advice = "For a spreadsheet, use `standings --csv`."
        raise Problem("bad-request", f"A bundle is a zip file, so name it {file.with_suffix('.zip')}. {advice}")
    return file


BundleFile = Annotated[
    Path, typer.Option("-o", "--output", metavar="BUNDLE", callback=bundle_file, help="A zip file, or - for a pipe.")
]


def tell_how_to_audit(file: Path) -> None:
    if str(file) != "-":
        output.say("With your key, from `decklog key > host.pub`, anybody can check it:")
        output.line(f"  decklog audit {shlex.quote(str(file))} --key host.pub")
