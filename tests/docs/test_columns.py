"""docs/columns.md is made from the structs of the facts. Run this file to write it again."""

from pathlib import Path

from decklog.domain.analytics.schema import all_tables

PAGE = Path(__file__).parents[2] / "docs" / "columns.md"


def page():
    lines = ["# Columns", "", "The tables of [`decklog sql`, `export --parquet` and `extract`](analytics.md)."]
    for table in all_tables():
        lines += ["", f"## `{table.name}`", "", table.description, "", "| Column | Type | Holds |", "|---|---|---|"]
        lines += [f"| `{column.name}` | `{column.type}` | {column.description} |" for column in table.columns]
    return "\n".join(lines) + "\n"


def test_the_page_says_what_the_structs_say():
    assert PAGE.read_text("utf-8") == page(), f"Run `python {__file__}`."


def test_every_table_has_its_own_name_and_every_column_a_description():
    tables = all_tables()
    assert len({table.name for table in tables}) == len(tables)
    assert [table.name for table in tables if not table.description] == []
    assert [(table.name, each.name) for table in tables for each in table.columns if not each.description] == []


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
