"""The certificate for HTTPS: one that the director gives, or a self-signed one that is kept in the home folder."""

import re
import socket
import ssl
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ..files.disk import write_file
from ..problems import Problem

_LIFETIME = timedelta(days=397)  # Apple's systems refuse a certificate that lasts much longer.
_LEAST_LEFT = timedelta(days=30)
_CLOCK_SKEW = timedelta(days=1)


class Certificate(NamedTuple):
    """The files of a certificate that can be served, and its SHA-256 fingerprint in hex."""

    file: Path
    key_file: Path
    fingerprint: str


def given(file: Path, key_file: Path) -> Certificate:
    return Certificate(file, key_file, _read(file, key_file).fingerprint(SHA256()).hex())


def self_signed(home: Path, needed: Iterable[str], further: Iterable[str] = ()) -> Certificate:
    """Returns the kept certificate, if it covers the `needed` addresses and will last. A new one has the `further` too.

    It is kept for as long as possible, because every phone must accept a new one again.
    """
    file, key_file, names = home / "https.crt", home / "https.key", list(map(_general_name, needed))
    with suppress(Problem, x509.ExtensionNotFound):
        if _fits(_read(file, key_file), names):
            return given(file, key_file)
    key = ec.generate_private_key(ec.SECP256R1())  # Browsers accept no certificate with an Ed25519 key.
    made = _make(key, [*names, *map(_general_name, [*further, *_own_names()])])
    write_file(key_file, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()), 0o600)
    write_file(file, made.public_bytes(Encoding.PEM))
    return given(file, key_file)


def _read(file: Path, key_file: Path) -> x509.Certificate:
    try:
        # The empty password keeps OpenSSL from asking for one at the terminal.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file, key_file, password="")
        return x509.load_pem_x509_certificates(file.read_bytes())[0]
    except (ssl.SSLError, ValueError):
        reason = "they must be a certificate and its own private key, in PEM and without a password"
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
    raise Problem("bad-request", f"{file} and {key_file} cannot be used for HTTPS: {reason}.")


def _fits(certificate: x509.Certificate, names: Iterable[x509.GeneralName]) -> bool:
    covered = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    is_valid = certificate.not_valid_before_utc <= datetime.now(UTC) <= certificate.not_valid_after_utc - _LEAST_LEFT
    return is_valid and set(names) <= set(covered)


def _make(key: ec.EllipticCurvePrivateKey, names: Iterable[x509.GeneralName]) -> x509.Certificate:
    """Makes a certificate that is no authority, so a phone that trusts it trusts nothing else through it."""
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "decklog")])
    start = datetime.now(UTC) - _CLOCK_SKEW
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(dict.fromkeys(names)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, SHA256())
    )


def _own_names() -> list[str]:
    name = socket.gethostname().partition(".")[0].lower()
    return ["localhost", "127.0.0.1", "::1", *([name, f"{name}.local"] if re.fullmatch("[a-z0-9-]+", name) else [])]


def _general_name(address: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(address.partition("%")[0]))  # A certificate has no place for an IPv6 zone.
    except ValueError:
        return x509.DNSName(address.encode("idna").decode())
