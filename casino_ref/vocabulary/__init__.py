"""What every layer speaks of: a card, a move, a statement, a code. No rule of play is here."""
