"""Geometry, paths and moving."""
