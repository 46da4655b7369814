"""The engine: state, chance, orders, events, offers and turn order."""
