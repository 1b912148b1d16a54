"""The web page, the JSON API and the SPARQL endpoint: a thin layer on the library."""
