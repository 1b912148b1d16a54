"""Answers to a survey writer's questions, as functions over the catalog."""
