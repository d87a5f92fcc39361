"""Conjugate pairs, one to a file, on one base class."""
