"""ORKG imports no RDF: it takes create-paper requests in JSON, and flat rows in CSV."""
