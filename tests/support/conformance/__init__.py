"""What the conformance suite plays, and what it judges by."""
