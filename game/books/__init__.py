"""The one place where each rulebook is registered."""
