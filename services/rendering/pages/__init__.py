"""Pages to hand over: each is one file that needs no server, no script and no store."""
