"""Bundles as files that a test can change, and their audits."""

import json
import zipfile
from io import BytesIO

import pytest

from decklog.domain.log.canonical import canonical, digest
from decklog.domain.log.record import Record, close
from decklog.domain.log.statements import Seal
from decklog.services.application.tournaments import bundles
from support.cli import Decklog

LOG = "tournament.jsonl"


def files_of(event):
    with zipfile.ZipFile(BytesIO(event.host.read(lambda session: bundles.export_bundle(session, event.id)))) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


@pytest.fixture
def audit(tmp_path):
    """The tournament's verdict, from a machine with no store."""

    def run(files, *options, code=1):
        with zipfile.ZipFile(tmp_path / "bundle.zip", "w") as bundle:
            for name, data in files.items():
                bundle.writestr(name, data)
        verdicts = Decklog(tmp_path / "nowhere")("audit", tmp_path / "bundle.zip", "--json", *options, code=code).lines
        assert not (tmp_path / "nowhere").exists()
        return verdicts[-1]

    return run


def rewritten(event, kind, change, **how):
    """The files, and the step, with one event changed."""
    files = files_of(event)
    record, n = forged(files[LOG], event.id, event.host.signer, kind, change, **how)
    return files | {LOG: record}, n


def forged(data, log, signer, kind, change, *, nth=0, names=None, repair=True, fields=()):
    """The record, and the step, with one event changed. A host that repairs it signs the chain again."""
    record = Record.split(data)
    steps, closing = [json.loads(line) for line in record.lines], json.loads(record.closing)
    n = [step["n"] for step in steps if step["events"][0]["type"] == kind][nth]
    change(steps[n]["events"][0])
    steps[n].update(fields)
    lines = []
    for step in steps:
        lines.append(canonical(step | {"prev": digest(lines[-1])} if repair and lines else step))
    if names:
        names(closing["names"])
    seal = Seal(log, len(lines), digest(lines[-1]))
    last = close(seal, closing["names"], signer) if repair else canonical(closing)
    return bytes(Record(lines, last)), n
