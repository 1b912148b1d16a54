import itertools

import pytest

from kgbuild.exports import FORMATS, ExportOptions, export
from tests.builders import catalog_of
from tests.mapping.samples import PAPERS


@pytest.fixture
def exported(tmp_path):
    """Exports a fresh catalog of the linked papers, and returns the path and the report."""
    numbers = itertools.count()

    def run(format, linked=PAPERS, path=None, **options):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        path = path or folder / f"out{FORMATS[format].suffix}"
        with catalog_of(folder, linked) as catalog:
            return path, export(catalog, path, format, ExportOptions(**options))

    return run
