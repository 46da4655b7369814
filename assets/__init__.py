"""Fonts and art."""
