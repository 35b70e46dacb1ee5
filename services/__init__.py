"""The store, hosting and the HTTP API."""
