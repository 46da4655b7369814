"""Questions about a position, answered by the engine's own checks and odds."""
