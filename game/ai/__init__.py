"""Bots. Each decides from its side's view alone."""
