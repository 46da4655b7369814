"""Making ships and scenarios."""
