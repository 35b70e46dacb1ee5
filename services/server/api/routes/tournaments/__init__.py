"""The routes for tournaments."""

from . import disputes, entrants, real_tables, reports, rounds, setup

ROUTES = [route for family in (setup, entrants, rounds, real_tables, disputes, reports) for route in family.ROUTES]
