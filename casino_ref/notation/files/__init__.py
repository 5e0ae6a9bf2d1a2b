"""Paths and bytes to text."""
