"""A campaign of battles."""
