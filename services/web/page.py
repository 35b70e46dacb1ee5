from importlib.resources import files

from litestar import Response, get

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

_INDEX = (files("decklog.services.web") / "static" / "index.html").read_bytes()


@get("/", media_type="text/html", include_in_schema=False)
async def get_page() -> Response[bytes]:
    return Response(_INDEX, headers={"Content-Security-Policy": POLICY})
