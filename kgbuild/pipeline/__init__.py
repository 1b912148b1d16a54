"""From files to stored records: finding, reading and extracting, in worker processes."""

from os import PathLike

StrPath = str | PathLike[str]
