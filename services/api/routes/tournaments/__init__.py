"""Tournaments, from the roster to the bundle."""

from . import disputes, entrants, founding, reports, rounds, tables

ROUTES = [route for family in (founding, entrants, rounds, tables, disputes, reports) for route in family.ROUTES]
