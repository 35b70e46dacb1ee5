"""The pages in docs/reference are made from the code, which must describe all that they list."""

import runpy

from decklog.domain.analytics.schema import all_tables
from support.data import ROOT
from support.server import ok
from support.surface.commands import all_commands


def test_the_pages_say_what_the_code_says(server):
    pages = runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"](ok(server.http.get("/schema")))
    assert set(pages) == set((ROOT / "docs" / "reference").iterdir())
    stale = [file.name for file, text in pages.items() if file.read_text("utf-8") != text]
    assert stale == [], "Run `make docs`."


def test_every_command_argument_and_option_has_help():
    commands = all_commands()
    assert [name for name, command in commands.items() if not command.help] == []
    assert [(name, each.name) for name, command in commands.items() for each in command.params if not each.help] == []


def test_every_route_has_a_description(server):
    paths = ok(server.http.get("/schema"))["paths"]
    operations = [each for path in paths.values() for each in path.values()]
    assert [each["operationId"] for each in operations if not each.get("description")] == []


def test_every_table_has_its_own_name_and_every_column_a_description():
    tables = all_tables()
    assert len({table.name for table in tables}) == len(tables)
    assert [table.name for table in tables if not table.description] == []
    assert [(table.name, each.name) for table in tables for each in table.columns if not each.description] == []
