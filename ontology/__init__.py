"""The vocabulary, its shapes, the unit table and the named queries."""
