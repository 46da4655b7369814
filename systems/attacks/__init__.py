"""Shooting, and its odds."""
