"""Making power and sharing it out."""
