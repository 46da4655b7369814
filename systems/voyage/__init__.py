"""The rules between battles."""
