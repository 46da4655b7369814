"""Rolls against a score."""
