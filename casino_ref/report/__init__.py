"""Verdicts, games and standings as text, JSON, CSV and HTML."""
