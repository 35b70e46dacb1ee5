"""Work on files and games that needs no store and no server."""
