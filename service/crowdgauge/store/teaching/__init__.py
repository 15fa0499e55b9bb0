"""Spot checks, kept frames, and the jobs that adapt a model to them."""
