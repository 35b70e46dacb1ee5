"""SQL over the games in the store."""

from duckdb import DuckDBPyRelation

from ..analytics.projection import catch_up
from ..analytics.queries import relation
from ..bootstrap import open_host
from ..settings import Settings
from .errors import builtin_errors


def sql(query: str) -> DuckDBPyRelation:
    """Runs a query over the tables of `decklog sql`, in the store that the command line uses."""
    with builtin_errors(), open_host(Settings.from_environment()) as host:
        # A worker process would run the caller's script again, unless that guards its main code.
        catch_up(host, workers=1)
        return relation(host, query)
