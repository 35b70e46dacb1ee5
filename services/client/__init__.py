"""The Python client of a decklog server. These names are public, and docs/client.md describes them."""

from ..answers import Credentials, GameSight, StepSight, TournamentStep
from .client import Client
from .errors import BadReceipt, ClientError

__all__ = ["BadReceipt", "Client", "ClientError", "Credentials", "GameSight", "StepSight", "TournamentStep"]
