"""Builds a dataset: reads seeds, draws candidates, has them labelled, and chooses pairs."""
