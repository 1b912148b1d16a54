"""Stores that answer queries. Each follows the catalog, and can be rebuilt from it."""
