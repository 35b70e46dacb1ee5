"""`decklog demo`."""

from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Annotated

import typer

from .. import output, store


def demo(
    context: typer.Context,
    home: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the demo's store and files in this folder.")
    ] = None,
) -> None:
    """Take a short tour, in a store of its own."""
    from tempfile import TemporaryDirectory

    from ...services.settings import Settings
    from ..tour import Tour

    root = context.find_root().command
    with ExitStack() as stack:
        folder = (home or Path(stack.enter_context(TemporaryDirectory(prefix="decklog-demo-")))).resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stack.enter_context(chdir(folder))
        stack.enter_context(store.using(Settings(folder)))
        Tour(lambda arguments: root.main(arguments, "decklog", standalone_mode=False) or 0).run()
    output.line()
    if home:
        output.say("The games are kept. To go on with them:")
        output.line(f"  DECKLOG_HOME={folder} decklog list")
    else:
        output.say("The demo's store is gone now; yours was not touched. To play a game yourself: decklog play --help")
