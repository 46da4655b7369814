"""What happens: the rules, by concern."""
