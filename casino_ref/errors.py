"""The root of every error that the package raises on purpose."""


class CasinoError(Exception):
    """Something the caller gave cannot be used. The text says what, and what would work."""
