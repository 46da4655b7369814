"""The parts of the Shipyard's screen."""
