"""The rules of games and tournaments, their logs, and the audits of those logs.

The package is pure: it has no I/O, clock, global randomness or framework.
"""
