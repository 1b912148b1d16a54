"""Measurements, as SemEval-2021 Task 8 (MeasEval) defines them."""
