"""A proxy on loopback in front of a test's server, which loses, refuses or rewrites what a test tells it to."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

_PASSED_ON = ("authorization", "content-type", "idempotency-key", "last-event-id")


class Proxy:
    """`meddle(request, forward)` gives the answer, or None to hang up. A stream is cut after its first event."""

    def __init__(self, server):
        self.requests = []
        self.meddle = lambda request, forward: forward()
        self._server = server
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                proxy._serve(self)

            do_POST = do_GET

            def log_message(self, *arguments):
                pass

        self._listener = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._listener.server_port}"

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._listener.shutdown()
        self._listener.server_close()

    def sent_to(self, ending):
        return [request for request in self.requests if request.url.path.endswith(ending)]

    def on(self, ending, *meddlers):
        """The next requests to a path with this ending get one meddler each."""
        waiting = list(meddlers)
        self.meddle = lambda request, forward: (
            waiting.pop(0)(forward) if waiting and request.url.path.endswith(ending) else forward()
        )

    def _serve(self, handler):
        body = handler.rfile.read(int(handler.headers.get("content-length", 0)))
        headers = {name: value for name, value in handler.headers.items() if name.lower() in _PASSED_ON}
        request = self._server.http.build_request(handler.command, handler.path, content=body, headers=headers)
        self.requests.append(request)
        if (answer := self.meddle(request, lambda: self._forward(request))) is not None:
            with suppress(ConnectionError):
                handler.send_response(answer.status_code)
                for name, value in answer.headers.items():
                    handler.send_header(name, value)
                handler.end_headers()
                handler.wfile.write(answer.content)

    def _forward(self, request):
        response, content = self._server.http.send(request, stream=True), b""
        for chunk in response.iter_bytes():
            content += chunk
            if request.url.path.endswith("/stream") and b"}\n\n" in content:
                content = content[: content.index(b"}\n\n") + 3]
                break
        response.close()
        return httpx.Response(response.status_code, content=content)
