"""Void's hazards."""
