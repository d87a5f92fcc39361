"""Saved state: the protocol that objects follow and the file format."""
