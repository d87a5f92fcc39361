"""Posteriors and predictives, as small immutable values with SciPy's method names."""
