"""Pure: spot checks, kept frames and their labels, and the jobs that adapt a model."""
