"""A game in its log: seats, chance, clocks and the director around the rules, and the audit of it all."""
