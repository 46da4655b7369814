"""Taking a ship by hand."""
