"""Renders self-contained HTML pages, which need no server, script or store."""
