"""The HTTP API. Routes only translate requests and responses: the use cases are in `services.application`."""
