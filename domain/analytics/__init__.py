"""Turns finished logs into flat rows, called facts, for SQL queries."""
