"""A battle with its players. Each seat has a port, and nothing above here has the true battle."""
