"""One neutral graph of nodes and edges, its RDF and property-graph renderings, and queries."""
