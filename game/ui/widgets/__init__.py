"""Drawing and clicking, with no knowledge of the game."""
