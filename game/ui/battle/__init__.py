"""The parts of the battle screen that do not draw."""
