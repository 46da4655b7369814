"""What happens inside a ship when a hit gets through."""
