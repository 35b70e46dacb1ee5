"""Use cases for players: accounts, access and ratings."""
