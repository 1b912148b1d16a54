"""Turn a folder of scientific papers into a knowledge graph."""
