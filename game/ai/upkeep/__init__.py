"""What a ship's own state is worth to a bot, apart from shooting and being shot."""
