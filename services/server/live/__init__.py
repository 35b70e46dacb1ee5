"""What a serving process does between requests: group commits, streams, clocks and bots."""
