"""The hex map and what is drawn on it."""
