"""The events that logs store, by their stored tags. An event's tag is its class's name unless the class sets one."""

from msgspec import json

from decklog.domain.games.registry import all_games
from decklog.domain.seasons.events import SEASON_EVENTS
from decklog.domain.table.events import TABLE_EVENTS
from decklog.domain.tournaments.events import TOURNAMENT_EVENTS
from support.surface.schemas import Sent, normalized


def event_classes():
    return {"table": TABLE_EVENTS, "tournament": TOURNAMENT_EVENTS, "season": SEASON_EVENTS} | {
        game.id: game.event_types for game in all_games()
    }


def describe(classes):
    return {owner: {kind.__struct_config__.tag: _schema(kind) for kind in kinds} for owner, kinds in classes.items()}


def _schema(kind):
    """Returns the schema without references, because the names of the classes inside an event are not stored."""
    [root], named = json.decode(json.encode(json.schema_components([kind], ref_template="{name}")))

    def inlined(node):
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        own = {key: inlined(value) for key, value in node.items() if key not in ("$ref", "discriminator")}
        return inlined(named[node["$ref"]]) | own if "$ref" in node else own

    return normalized(inlined(root))


def breaks(old, new):
    """A stored event is like a request: whatever was written must still be read."""
    for owner, events in old.items():
        for tag, schema in events.items():
            if tag in new.get(owner, {}):
                yield from Sent().breaks(schema, new[owner][tag], f"{owner} {tag}")
            else:
                yield f"{owner} {tag} is gone."
