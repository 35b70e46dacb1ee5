"""Sends HTTP requests and reads event streams, with retries wherever they are safe."""

import random
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

import httpx
from msgspec import DecodeError, convert, json

from .errors import ClientError
from .pinning import PinnedCertificate, is_untrusted

T = TypeVar("T")

_TIMEOUT = httpx.Timeout(30, connect=5)  # A quiet stream has a heartbeat every ten seconds.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
# Only 429 says that nothing was done. The others may follow a commit whose outcome was lost.
_TRANSIENT = (429, 502, 503, 504)


class _Backoff:
    """Exponential backoff for one run of failures, limited to `seconds` in total."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._give_up: float | None = None
        self._pause = _FIRST_PAUSE

    def pause(self, error: ClientError, response: httpx.Response | None = None) -> None:
        """Sleeps before the next try, or raises the error if that try would come too late."""
        now = time.monotonic()
        if self._give_up is None:
            self._give_up = now + self._seconds
        asked = "" if response is None else response.headers.get("retry-after", "")
        # The jitter keeps many clients from retrying at the same instant.
        pause = (float(asked) if asked.isdecimal() else 0) + self._pause * random.uniform(0.5, 1)
        if now + pause > self._give_up:
            raise error
        time.sleep(pause)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)


class HttpTransport:
    def __init__(self, url: str, patience: float) -> None:
        base = _base(url)
        pinned = PinnedCertificate(base) if base.fragment.startswith("sha256") else None
        self._http = httpx.Client(
            base_url=base,
            timeout=_TIMEOUT,
            limits=httpx.Limits(max_connections=None),
            verify=pinned.context if pinned else True,
            event_hooks={"request": [pinned.fetch] if pinned else []},
        )
        self._patience = patience

    @property
    def address(self) -> str:
        """The server's URL in a normal form, without any password."""
        return str(self._http.base_url.copy_with(userinfo=b"", fragment=None)).rstrip("/")

    def close(self) -> None:
        self._http.close()

    def authorize(self, token: str) -> None:
        if not re.fullmatch("[!-~]+", token):
            raise ClientError("bad-request", "A token is one word of ASCII.")
        self._http.headers["Authorization"] = f"Bearer {token}"

    def get(self, path: str) -> bytes:
        return self._send(self._http.build_request("GET", path), repeatable=True)

    def post(self, path: str, body: Mapping[str, Any], *, repeatable: bool, key: str | None = None) -> bytes:
        """Sends a POST. Unless it is `repeatable`, it is retried only if it cannot have been carried out."""
        return self._send(self._with_body("POST", path, body, key), repeatable)

    def put(self, path: str, body: Mapping[str, Any]) -> bytes:
        return self._send(self._with_body("PUT", path, body), repeatable=True)

    def delete(self, path: str) -> bytes:
        """Sends a DELETE. A second one would be refused, so it is retried only if it cannot have been carried out."""
        return self._send(self._http.build_request("DELETE", path), repeatable=False)

    def events(self, path: str, last_id: Callable[[], int] | None = None) -> Iterator[bytes]:
        """Yields the data of each server-sent event, and reconnects until the server answers 204."""
        backoff = _Backoff(self._patience)
        while True:
            received, headers = False, {"Last-Event-ID": str(last_id())} if last_id else {}
            try:
                with self._http.stream("GET", path, headers=headers) as response:
                    if response.status_code == 204:
                        return
                    if response.status_code != 200:
                        response.read()
                        _pause_or_raise(response, _TRANSIENT, backoff)
                        continue
                    for data in _events(response.iter_bytes()):
                        received, backoff = True, _Backoff(self._patience)
                        if data:
                            yield data
            except httpx.RequestError as error:
                self._pause_after(error, backoff)
            else:
                if not received:
                    backoff.pause(self._unreachable("its streams end at once"))

    def _with_body(self, method: str, path: str, body: Mapping[str, Any], key: str | None = None) -> httpx.Request:
        content = json.encode({name: value for name, value in body.items() if value is not None})
        headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
        return self._http.build_request(method, path, content=content, headers=headers)

    def _send(self, request: httpx.Request, repeatable: bool) -> bytes:
        backoff = _Backoff(self._patience)
        while True:
            try:
                response = self._http.send(request)
            except httpx.RequestError as error:
                if not repeatable and not isinstance(error, _NEVER_SENT):
                    raise ClientError(
                        "no-answer", "The answer was lost: this may or may not have been done."
                    ) from error
                self._pause_after(error, backoff)
                continue
            if response.is_success:
                return response.content
            _pause_or_raise(response, _TRANSIENT if repeatable else (429,), backoff)

    def _pause_after(self, error: httpx.RequestError, backoff: _Backoff) -> None:
        if is_untrusted(error):
            advice = "Ask the director for its fingerprint, and end the address with #sha256=FINGERPRINT."
            raise ClientError("no-answer", f"The server's certificate is not trusted. {advice}") from error
        backoff.pause(self._unreachable(error))

    def _unreachable(self, reason: object) -> ClientError:
        host = self._http.base_url.netloc.decode()
        return ClientError("no-answer", f"No answer from {host}: {str(reason).rstrip('.') or 'it timed out'}.")


def read(content: bytes, shape: type[T], field: str | None = None) -> T:
    """Decodes a response body, or one field of it."""
    try:
        if field is None:
            return json.decode(content, type=shape)
        return convert(json.decode(content, type=dict[str, Any]).get(field), shape)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise ClientError("bad-answer", f"The answer is not a decklog server's: {error}.") from None


def _base(url: str) -> httpx.URL:
    try:
        base = httpx.URL(url)
        if base.scheme in ("http", "https") and base.host and not base.query and 0 <= (base.port or 0) < 2**16:
            return base
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise ClientError("bad-request", "A server's address is like http://HOST:PORT.")


def _pause_or_raise(response: httpx.Response, transient: tuple[int, ...], backoff: _Backoff) -> None:
    status = response.status_code
    try:
        error = ClientError(read(response.content, str, "code"), read(response.content, str, "detail"), status)
    except ClientError:
        error = ClientError("bad-answer", f"The answer is HTTP {status}, and not a decklog server's.", status)
    if status not in transient:
        raise error
    backoff.pause(error, response)


def _events(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yields each event's data, and b"" for a heartbeat. Lines are split as bytes, since JSON may hold U+2028."""
    rest, data = b"", list[bytes]()
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                data.append(line.removeprefix(b"data:"))
            elif line.startswith(b":"):
                yield b""
            elif data and not line.strip():
                yield b"\n".join(data)
                data = []
