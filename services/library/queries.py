"""The fact tables: SQL over the games in the store, and Parquet from files."""

from duckdb import DuckDBPyRelation

from ..analytics.extract import run
from ..analytics.projection import catch_up
from ..analytics.queries import relation
from ..bootstrap import open_host
from ..settings import Settings
from .errors import builtin_errors

extract = builtin_errors()(run.extract)


def sql(query: str) -> DuckDBPyRelation:
    """Runs a query over the tables of `decklog sql`, in the store that the command line uses."""
    with builtin_errors(), open_host(Settings.from_environment()) as host:
        catch_up(host)
        return relation(host, query)
