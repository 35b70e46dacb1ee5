"""Trusts a server's certificate by its fingerprint, which an address gives as https://HOST:PORT#sha256=HEX."""

import re
import ssl
from hashlib import sha256

import httpx

from .errors import ClientError

_CONNECT_SECONDS = 5


class PinnedCertificate:
    """A TLS context that trusts one certificate and no authority. It trusts nothing until `fetch` has found it."""

    def __init__(self, url: httpx.URL) -> None:
        found = re.fullmatch("sha256=([0-9a-f]{64})", url.fragment.lower().replace(":", ""))
        if not found or url.scheme != "https":
            raise ClientError("bad-request", "An address with a fingerprint is like https://HOST:PORT#sha256=HEX.")
        self._fingerprint = found[1]
        self._address = url.host, url.port or 443
        self._is_fetched = False
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.context.check_hostname = False  # The fingerprint identifies the server, by whatever name it is reached.
        self.context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # The certificate may have an issuer.

    def fetch(self, request: httpx.Request) -> None:
        """Fetches the certificate before the first request, over a connection on which nothing else is sent."""
        if self._is_fetched:
            return
        try:
            pem = ssl.get_server_certificate(self._address, timeout=_CONNECT_SECONDS)
        except OSError as error:
            raise httpx.ConnectError(str(error), request=request) from error
        if (found := sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest()) != self._fingerprint:
            raise ClientError("no-answer", f"The server's certificate has another fingerprint: {found}.")
        self.context.load_verify_locations(cadata=pem)
        self._is_fetched = True


def is_untrusted(error: BaseException | None) -> bool:
    """Says whether a request failed because the server's certificate was refused."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
