"""What every game has in common: the protocol and its vocabulary."""
