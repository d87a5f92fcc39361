"""Online changepoint detection over any scalar model."""
