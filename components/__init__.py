"""What things are: frozen components and value types, with no rules."""
