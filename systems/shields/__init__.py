"""What stands between a hit and the hull."""
