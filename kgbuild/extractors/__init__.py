"""From a paper to its record: measurements, contribution triples and typed names."""
