"""The people aboard."""
