"""Reading and writing records, as text and as JSON. Knows no rule of play."""
