"""Changes copies of the event classes, and checks that the guard keeps every stored log readable."""

import json
from typing import Literal

import pytest
from msgspec import UNSET, UnsetType, defstruct, field

from support.surface import events
from support.surface.guard import Guard, edited

SEAT, PLAYER, ENTROPY = ("seat", int), ("player", str), ("entropy", str | None, None)
KEY = ("key", str | UnsetType, UNSET)


def event(name, *fields, tag=True, tag_field="type"):
    return defstruct(name, fields, tag=tag, tag_field=tag_field, forbid_unknown_fields=True)


def with_joined(*replacements):
    """Describes the events with these classes in place of the table's `Joined`."""
    classes = events.event_classes()
    others = [kind for kind in classes["table"] if kind.__struct_config__.tag != "Joined"]
    return events.describe(classes | {"table": [*others, *replacements]})


BREAKING = {
    "table Joined is gone.": event("Seated", SEAT, PLAYER, ENTROPY),
    "table Joined.type is gone.": event("Joined", SEAT, PLAYER, ENTROPY, tag_field="kind"),
    "table Joined.player is gone.": event("Joined", SEAT, ("player_id", str), ENTROPY),
    "table Joined.seat is gone.": event("Joined", ("seat", int, field(name="place")), PLAYER, ENTROPY),
    "table Joined.late is now required.": event("Joined", SEAT, PLAYER, ("late", bool), ENTROPY),
    "table Joined.entropy is now required.": event("Joined", SEAT, PLAYER, ENTROPY[:2]),
    "table Joined.seat no longer accepts integer.": event("Joined", ("seat", str), PLAYER, ENTROPY),
    "table Joined.seat has a new or tighter enum: [0, 1].": event("Joined", ("seat", Literal[0, 1]), PLAYER, ENTROPY),
    'table Joined.entropy defaults to "", not null.': event("Joined", SEAT, PLAYER, ("entropy", str | None, "")),
}


@pytest.fixture(scope="module")
def described():
    return events.describe(events.event_classes())


@pytest.fixture
def guard(described, tmp_path):
    return Guard("events", described, tmp_path)


@pytest.mark.parametrize("reason", BREAKING)
def test_a_breaking_change_is_refused(guard, reason):
    assert reason in guard.refuses(with_joined(BREAKING[reason]))


@pytest.mark.parametrize("owner", events.event_classes())
def test_no_event_class_can_be_renamed(guard, owner):
    classes = events.event_classes()
    renamed = [defstruct(f"New{kind.__name__}", [], bases=(kind,), tag=True) for kind in classes[owner]]
    reasons = guard.refuses(events.describe(classes | {owner: renamed}))
    assert set(reasons) == {f"{owner} {kind.__struct_config__.tag} is gone." for kind in classes[owner]}


def test_the_tag_of_a_class_inside_an_event_is_kept(guard, described):
    def renamed(rulings):
        return json.loads(json.dumps(rulings).replace('"dismiss"', '"reject"'))

    reasons = guard.refuses(edited(described, {"tournament Ruled properties ruling": renamed}))
    assert reasons == ('tournament Ruled.ruling.ruling can no longer be "dismiss".',)


def test_a_class_or_field_that_keeps_its_stored_name_may_be_renamed(described):
    assert (
        with_joined(event("Seated", ("place", int, field(name="seat")), PLAYER, ENTROPY, KEY, tag="Joined"))
        == described
    )


def test_an_event_or_a_field_with_a_default_may_be_added(guard):
    guard.records(with_joined(event("Joined", SEAT, PLAYER, ENTROPY, KEY, ("late", bool, False)), event("Waved", SEAT)))
