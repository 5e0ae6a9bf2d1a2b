"""Results in, ranking out."""
