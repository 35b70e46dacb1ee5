from typing import Annotated

from litestar import get
from litestar.params import FromPath, QueryParameter

from ....answers import LedgerEntry, LedgerHead
from ....application import proofs
from ....application.proofs import Consistency, Inclusion
from ..fields import PageSize
from ..request import ApiRequest

Index = Annotated[int, QueryParameter(ge=0, le=2**53)]
Size = Annotated[int | None, QueryParameter(ge=0, le=2**53, description="An earlier size of the ledger.")]


@get("/ledger")
async def get_ledger(request: ApiRequest) -> LedgerHead:
    """The latest signed checkpoint, and a signed notice of each restore from a backup and each new key."""
    return await request.read(lambda session, _: proofs.head(session))


@get("/ledger/entries")
async def list_entries(request: ApiRequest, start: Index = 0, limit: PageSize = 200) -> list[LedgerEntry]:
    """Lists the ledger's leaves. Each is the text of a seal that closed a log on this host."""
    return await request.read(lambda session, _: proofs.entries(session, start, limit))


@get("/ledger/entries/{log_id:str}")
async def prove_inclusion(request: ApiRequest, log_id: FromPath[str], size: Size = None) -> Inclusion:
    """Proves that a game or tournament is in the ledger.

    `proof` is a tlog-proof against the ledger now, or at `size`. It is 404 until the log is closed. A size that the
    ledger has not reached is 422.
    """
    return await request.read(lambda session, _: proofs.inclusion(session, log_id, size))


@get("/ledger/consistency")
async def prove_consistency(request: ApiRequest, old: Index, new: Size = None) -> Consistency:
    """Proves that the ledger has only grown between two sizes.

    `proof` has the hashes, in base64, that lead from `old` to `new` or to the present size. A size that the ledger has
    not reached is 422.
    """
    return await request.read(lambda session, _: proofs.consistency(session, old, new))


ROUTES = [get_ledger, list_entries, prove_inclusion, prove_consistency]
