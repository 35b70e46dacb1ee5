"""The server: HTTP routes, the web page, and what runs between requests."""
