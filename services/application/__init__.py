"""Hosting games: the one service layer under the command line and the API."""
