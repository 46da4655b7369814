"""The parts of the voyage screen."""
