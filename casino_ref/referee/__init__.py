"""Plays a record through the engine, and gives a verdict."""
