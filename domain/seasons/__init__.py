"""One season in its log: the closed tournaments that count, and the league table that adds them up."""
