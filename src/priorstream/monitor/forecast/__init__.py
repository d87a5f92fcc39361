"""The forecaster: a regression on seasonal profiles, with autoregressive errors."""
