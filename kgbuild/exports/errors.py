"""What an export can refuse."""

from kgbuild.errors import KgbuildError


class ExportError(KgbuildError):
    """An option or a destination cannot be used. Nothing was written."""
