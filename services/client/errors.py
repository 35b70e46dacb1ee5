"""The exceptions that the client raises."""


class ClientError(Exception):
    """An error from the server, or one that the client found itself, which has no `status`."""

    def __init__(self, code: str, detail: str, status: int | None = None) -> None:
        super().__init__(code, detail, status)
        self.code = code
        self.detail = detail
        self.status = status

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class BadReceipt(ClientError):
    """The host did not sign what it should have, or has contradicted itself."""


def bad_receipt(reason: str) -> BadReceipt:
    return BadReceipt("bad-receipt", f"A receipt failed its check: {reason}.")
