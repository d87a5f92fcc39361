"""The tests on the forecast. Each looks at one thing, and sees nothing of the others."""
