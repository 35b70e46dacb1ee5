"""Questions that are asked of a game afterwards."""
