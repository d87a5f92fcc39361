"""Events into buckets, and one monitor for each key."""
