"""The records, which are the only truth, and the catalog, which is derived from them."""
