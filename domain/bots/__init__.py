"""Computer players. A bot sees only its seat's view and its legal moves."""
