"""Runs the benchmark inside other tools, with the same prompt and the same judge."""
