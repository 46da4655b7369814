"""Solar's hazards."""
