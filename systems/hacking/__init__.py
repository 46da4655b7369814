"""Attacks on computers."""
