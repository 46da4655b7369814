"""Harm that goes on from round to round."""
