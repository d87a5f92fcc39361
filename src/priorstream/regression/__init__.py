"""Regression on named features that may come and go."""
