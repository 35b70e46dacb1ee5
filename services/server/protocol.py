"""Reads HTTP/1.1 from a connection."""

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_INVALID = "Invalid HTTP request received."


class HttpProtocol(HttpToolsProtocol):
    """Ignores a client's offer of another protocol, as RFC 9110, section 7.8 allows.

    Java's HttpClient and `curl --http2` send `Upgrade: h2c`. httptools takes all that follows such a head for the other
    protocol, so uvicorn would drop the body. Here the request is parsed again without that header.
    """

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self._parse(memoryview(data))
        except HttpParserError:
            self.logger.warning(_INVALID)
            self.send_400_response(_INVALID)

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def _parse(self, data: memoryview) -> None:
        while True:
            try:
                return self.parser.feed_data(data)
            except HttpParserUpgrade as offer:
                data = data[offer.args[0] :]
                self._parse_head_again()

    def _parse_head_again(self) -> None:
        method, version = self.parser.get_method(), self.parser.get_http_version()
        if method == b"CONNECT":
            raise HttpParserError("This server opens no tunnel.")
        headers = [b"%s: %s\r\n" % header for header in self.headers if header[0] != b"upgrade"]
        # The old parser takes the request for complete, and may read no other. The leniency is uvicorn's own.
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self.parser.feed_data(b"%s %s HTTP/%s\r\n%s\r\n" % (method, self.url, version.encode(), b"".join(headers)))
