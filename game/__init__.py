"""The application around the rules: catalogue, battles, bots, screen and commands."""
