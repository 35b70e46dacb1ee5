"""What the sites of a tournament and of a season share: their frame, and the files that prove their results."""

from typing import NamedTuple

from ...files.sites import BUNDLE
from ..verifier.page import verifier_page
from .templating import fill


class Download(NamedTuple):
    file: str
    label: str
    content: bytes


class Proof(NamedTuple):
    """What a reader needs to check the results. While games are being played there is no `bundle`."""

    bundle: bytes | None
    key: str

    @property
    def downloads(self) -> list[Download]:
        """Lists the files that lie beside the front page, which links to each."""
        bundle = [Download(BUNDLE, "The bundle", self.bundle)] if self.bundle else []
        key = Download("host.pub", "The host's key", f"{self.key}\n".encode())
        return [*bundle, key, Download("verifier.html", "The verifier", verifier_page())]

    @property
    def files(self) -> dict[str, bytes]:
        return {each.file: each.content for each in self.downloads}


def page(template: str, /, **values: object) -> bytes:
    return fill(template, "site.css", **values).encode()
