"""Describes the public surface, which docs/compatibility.md names, and finds the changes that would break a client.

Each part has a module. Its `describe` returns the part as plain JSON data, and its `breaks(old, new)` yields a sentence
for each change that a program written against `old` would not survive.
"""
