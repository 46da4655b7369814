"""Battles between computers. The host runs the only true battle, and each guest has a port."""
