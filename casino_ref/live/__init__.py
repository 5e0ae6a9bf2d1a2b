"""A game refereed while it is played: at the table (`record`), or for a program (`follow`)."""
