"""Turn what callers pass into floats, or say exactly what is wrong with it."""
