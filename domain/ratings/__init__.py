"""How strong the players are, judged from the games that count."""
