"""Stable accumulators and special functions in log space."""
