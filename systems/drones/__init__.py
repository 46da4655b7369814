"""Drones that leave their ship."""
