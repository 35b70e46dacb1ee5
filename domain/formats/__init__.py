"""Reads and writes the text files that people use: scoresheets, rosters and CSV."""
