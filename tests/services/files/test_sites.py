"""Publishing into a folder that may hold an earlier site, and a user's own files."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from decklog.domain.log.canonical import digest
from decklog.services.files import sites
from decklog.services.files.sites import MANIFEST, write_site, zip_site
from support.sites import files_in
from support.tournaments import refused

OLD = {"a/round-1.html": b"a", "b/round-1.html": b"b", "player-1.html": b"Ann", "index.html": b"old"}
NEW = {"player-2.html": b"Bo", "index.html": b"new"}


def content_of(folder):
    return {name: content for name, content in files_in(folder).items() if name != MANIFEST}


@pytest.mark.parametrize("unpacked", [False, True])
def test_a_new_site_replaces_the_old_and_leaves_what_the_user_wrote_or_changed(tmp_path, unpacked):
    if unpacked:
        ZipFile(BytesIO(zip_site(OLD))).extractall(tmp_path)
    else:
        write_site(tmp_path, OLD)
    own = {"logo.png": b"logo", "b/photo.jpg": b"photo", "player-1.html": b"Ann, with a few words of our own"}
    for name, content in own.items():
        (tmp_path / name).write_bytes(content)
    write_site(tmp_path, NEW)
    assert content_of(tmp_path) == NEW | own
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("earlier", [{}, OLD])
def test_a_page_of_the_user_is_never_overwritten_and_then_nothing_changes(tmp_path, earlier):
    write_site(tmp_path, earlier)
    (tmp_path / "index.html").write_text("Our club")
    before = files_in(tmp_path)
    with refused("index.html is in the way"):
        write_site(tmp_path, NEW)
    assert files_in(tmp_path) == before


def test_neither_a_link_nor_the_manifest_leads_out_of_the_folder(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "outside"
    write_site(folder, OLD)
    (folder / "a").rename(outside)
    (folder / "a").symlink_to(outside)
    with refused("is in the way"):
        write_site(folder, OLD)
    with (folder / MANIFEST).open("a") as manifest:
        manifest.write(f"{digest(b'a')}  ../outside/round-1.html\n{digest(b'a')}  {outside}/round-1.html\n")
    write_site(folder, NEW)
    assert files_in(outside) == {"round-1.html": b"a"}


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_call_is_finished_by_the_next(tmp_path, monkeypatch, writes):
    write_site(tmp_path, OLD)
    write_file, allowed = sites.write_file, iter(range(writes))

    def until_the_disk_is_full(path, content):
        if next(allowed, None) is None:
            raise OSError("full")
        write_file(path, content)

    with monkeypatch.context() as patched, pytest.raises(OSError, match="full"):
        patched.setattr(sites, "write_file", until_the_disk_is_full)
        write_site(tmp_path, NEW)
    write_site(tmp_path, {"index.html": b"newest"})
    assert content_of(tmp_path) == {"index.html": b"newest"}
