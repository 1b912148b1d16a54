"""The base of every error that a user can act on."""


class KgbuildError(Exception):
    """A failure whose message names the cause and, where there is one, the remedy."""
