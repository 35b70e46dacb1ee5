"""Derives the SQL schema of the fact tables from their structs."""

from functools import cache
from inspect import cleandoc
from typing import Any

from msgspec import Struct, inspect

from ..games.registry import all_games, analysis_of
from .common import COMMON, Person
from .tournament_tables import TOURNAMENT_FACTS

_SQL = {
    inspect.BoolType: "BOOLEAN",
    inspect.IntType: "INTEGER",
    inspect.FloatType: "DOUBLE",
    inspect.StrType: "VARCHAR",
}


class Column(Struct, frozen=True):
    """A column of a fact table. `type` is its SQL type; a fact holds a TIMESTAMP as milliseconds since 1970."""

    name: str
    type: str
    description: str


class FactTable(Struct, frozen=True):
    name: str
    description: str
    columns: tuple[Column, ...]


def fact_tables() -> list[FactTable]:
    """Returns the tables whose rows come from the logs of games. A game and its variant may share a table."""
    own = (fact for game in all_games() for fact in analysis_of(game).facts)
    return [table_of(fact) for fact in dict.fromkeys((*COMMON, *own))]


def tournament_tables() -> list[FactTable]:
    """Returns the tables whose rows come from the logs of tournaments."""
    own = (fact for game in all_games() for fact in analysis_of(game).written_facts)
    return [table_of(fact) for fact in dict.fromkeys((*TOURNAMENT_FACTS, *own))]


def all_tables() -> list[FactTable]:
    return [table_of(Person), *fact_tables(), *tournament_tables()]


@cache
def table_of(row: Any) -> FactTable:
    info = inspect.type_info(row)
    assert isinstance(info, inspect.StructType)
    columns = tuple(_column(field.encode_name, field.type) for field in info.fields)
    return FactTable(row.table, " ".join(cleandoc(row.__doc__ or "").split()), columns)


def _column(name: str, kind: inspect.Type) -> Column:
    match kind:
        case inspect.Metadata():
            inner = _column(name, kind.type)
            description = (kind.extra_json_schema or {}).get("description", inner.description)
            return Column(name, (kind.extra or {}).get("sql", inner.type), description)
        case inspect.UnionType():
            [present] = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
            return _column(name, present)
        case inspect.VarTupleType(item_type=item) | inspect.TupleType(item_types=(item, *_)):
            return Column(name, f"{_column(name, item).type}[]", "")
        case inspect.LiteralType(values=(value, *_)):
            return _column(name, inspect.type_info(type(value)))
        case _:
            return Column(name, _SQL[type(kind)], "")
