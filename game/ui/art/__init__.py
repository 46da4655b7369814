"""Pictures: ships and icons drawn from SVG, and scenery made from seeded noise."""
