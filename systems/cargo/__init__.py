"""What a ship carries."""
