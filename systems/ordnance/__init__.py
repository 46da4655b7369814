"""Shots that take time to arrive."""
