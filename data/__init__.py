"""Ships, equipment, scenarios and rule numbers, as TOML."""
