"""Tells the registry that Tichu games can be imported from BrettspielWelt logs."""

from ...rules.transcript import Importer
from .bsw import read_logs

IMPORTER: Importer = read_logs
