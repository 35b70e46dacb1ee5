"""The routes for tournaments."""

from . import disputes, entrants, real_tables, reports, rounds, score_pads, setup, stages

_FAMILIES = (setup, stages, entrants, rounds, real_tables, score_pads, disputes, reports)

ROUTES = [route for family in _FAMILIES for route in family.ROUTES]
