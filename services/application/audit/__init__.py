"""Use cases for a referee: auditing a stored log, and the case of a disputed step."""
