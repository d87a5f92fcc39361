"""The monitor: a forecast, several views of how a value departs from it, and incidents."""
