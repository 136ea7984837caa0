"""The error that commands show as a plain message."""


class Refusal(Exception):
    """Something the user asked for cannot be done. The text says why, and what to do instead."""
