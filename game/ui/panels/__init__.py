"""The panels around and over the map."""
