"""One file for each revision. They are numbered in order, and go forward only."""
