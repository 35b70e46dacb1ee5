"""`serve --https`, and the ways to trust its certificate."""

import re
import stat
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from decklog.services.client import Client, ClientError
from decklog.services.server import certificates
from support.server import HttpsServer


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    with HttpsServer(tmp_path_factory.mktemp("https") / "home", "--workers", "2") as running:
        yield running


@pytest.fixture
def pinned(secure):
    """The address with the fingerprint, as the server prints it."""
    return re.search(r"trust it at (\S+)", secure.log.read_text())[1]


def test_the_printed_address_lets_the_client_and_the_commands_in(decklog, secure, pinned):
    assert f"Serving at {secure.url}\n" in secure.log.read_text()
    with Client(pinned) as bob:
        bob.sign_up("Bob")
        bob.join(game := bob.create("shanghaien"), 1)
        assert "Won by Bob" in decklog("play", game, "--server", pinned, typed="resign\n").out
    watched = decklog("ledger", "watch", pinned, "--json").line
    assert (watched["url"], watched["ok"], watched["size"]) == (secure.url, True, 1)


def test_a_certificate_is_not_trusted_without_its_own_fingerprint(decklog, secure):
    assert "#sha256=FINGERPRINT" in decklog.refuses("play", "tichu", "--server", secure.url, code=2)
    assert "another fingerprint" in decklog.refuses("ledger", "watch", f"{secure.url}#sha256={'0' * 64}", code=2)


def test_a_certificate_that_changes_after_it_was_pinned_is_refused(secure, tmp_path):
    other = certificates.self_signed(tmp_path, ["127.0.0.1"])
    flags = "--certificate", str(other.file), "--private-key", str(other.key_file)
    with HttpsServer(tmp_path / "home", *flags, trusted=other.file) as server:
        assert f"fingerprint is {other.fingerprint}\n" in server.log.read_text()
        with Client(f"{server.url}#sha256={other.fingerprint}") as client:
            client.sign_up("Ann")
            server.kill()
            server.flags, server.trusted = ("--https",), server.home / "https.crt"
            server.start()
            with pytest.raises(ClientError, match="not trusted"):
                client.waiting()


@pytest.mark.parametrize("url", ["https://127.0.0.1:1#sha256=abc", f"http://127.0.0.1:1#sha256={'0' * 64}"])
def test_a_fingerprint_that_could_protect_nothing_is_refused(url):
    with pytest.raises(ClientError, match="is like https://HOST:PORT#sha256=HEX"):
        Client(url)


def test_the_certificate_is_what_phones_ask_for_and_its_key_is_private(secure):
    made = x509.load_pem_x509_certificate((secure.home / "https.crt").read_bytes())
    extensions = {type(extension.value): extension.value for extension in made.extensions}
    assert "localhost" in extensions[x509.SubjectAlternativeName].get_values_for_type(x509.DNSName)
    assert list(extensions[x509.ExtendedKeyUsage]) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extensions[x509.BasicConstraints].ca
    assert made.not_valid_after_utc - made.not_valid_before_utc < timedelta(days=398)
    assert stat.S_IMODE((secure.home / "https.key").stat().st_mode) == 0o600


def test_the_certificate_is_kept_until_it_no_longer_fits(tmp_path, monkeypatch):
    def fingerprint(*needed):
        return certificates.self_signed(tmp_path, needed, ["192.0.2.2"]).fingerprint

    first = fingerprint("192.0.2.1")
    assert first == fingerprint("192.0.2.1") == fingerprint("192.0.2.2", "127.0.0.1")
    moved = fingerprint("hall.example")
    assert first != moved == fingerprint("hall.example")
    (tmp_path / "https.key").write_text("damaged")
    monkeypatch.setattr(certificates, "_LIFETIME", timedelta(days=20))
    expiring = fingerprint("hall.example")
    assert moved != expiring != fingerprint("hall.example")


def test_files_that_cannot_serve_are_refused_in_one_line(decklog, secure, tmp_path):
    own = certificates.self_signed(tmp_path, [])
    serve = "serve", "--https", "--certificate"
    assert "no such file" in decklog.refuses(*serve, tmp_path / "missing", code=2)
    assert "its own private key" in decklog.refuses(*serve, own.file, code=2)
    assert "its own private key" in decklog.refuses(
        *serve, own.file, "--private-key", secure.home / "https.key", code=2
    )
    assert "needs --https" in decklog.refuses("serve", "--certificate", own.file, code=2)
