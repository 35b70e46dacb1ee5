"""Reads a published site as a browser would."""

import posixpath
from html.parser import HTMLParser

TAGS = (
    "html head meta title style body header nav main footer section div h1 h2 h3 p a span strong code dl dt dd ul ol "
    "li table colgroup col thead tbody tr th td svg g line circle text"
)


class Page(HTMLParser):
    """`rows` are the texts of the cells of all its tables."""

    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.ids, self._texts, self._rows, self._cell = set(), [], set(), [], [], []
        self.feed(content.decode())

    @property
    def text(self):
        return _joined(self._texts)

    @property
    def rows(self):
        return [list(map(_joined, row)) for row in self._rows]

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src")]
        self.ids |= {value for name, value in attrs if name == "id"}
        if tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th"):
            self._cell = []
            self._rows[-1].append(self._cell)

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self._cell = []

    def handle_data(self, data):
        self._texts.append(data)
        self._cell.append(data)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pages_of(site):
    """Also checks that no page has a foreign element, and that the links lead to all files and to nothing else."""
    pages = {
        name: Page(content) for name, content in site.items() if name.endswith(".html") and name != "verifier.html"
    }
    linked = {"index.html", ".decklog-site"}
    for name, page in pages.items():
        assert page.tags <= set(TAGS.split()), name
        for link in page.links:
            path, _, anchor = link.partition("#")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            assert target in site and (not anchor or anchor in pages[target].ids), (name, link)
            linked.add(target)
    assert site.keys() <= linked
    return pages


def _joined(texts):
    return " ".join("".join(texts).split())
