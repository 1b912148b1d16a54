"""The graph as files: RDF, GraphML, and ORKG's two import formats."""

from kgbuild.exports.formats import FORMATS, ExportReport, export
from kgbuild.exports.selection import ExportOptions

__all__ = ["FORMATS", "ExportOptions", "ExportReport", "export"]
