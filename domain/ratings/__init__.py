"""Estimates the players' strength from their rated games."""
