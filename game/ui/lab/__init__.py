"""The panels of the Rules Lab."""
