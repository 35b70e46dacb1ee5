"""The use cases that the command line and the API share. There is no SQL and no HTTP in here."""
