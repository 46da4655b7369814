"""Each rulebook names the mechanics that its battles and its voyages are made of."""
