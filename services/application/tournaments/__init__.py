"""Hosting tournaments: their streams of steps, and the games that those set."""
