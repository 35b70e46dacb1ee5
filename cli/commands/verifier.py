"""`decklog verifier`."""

from pathlib import Path
from typing import Annotated

import typer

from ...services.files.disk import write_file
from ...services.rendering.verifier.page import verifier_page
from ..terminal import output


def verifier(
    file: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The file, such as verifier.html.")],
) -> None:
    """Write a web page that checks a record or a bundle, with no network and nothing to install."""
    write_file(file, verifier_page())
    output.say("Wrote the verifier. Give it to your players, or open it in a browser:")
    output.line(f"  {file.resolve().as_uri()}")
