"""The `priorstream` command."""
