"""One battle: orders in, reports out."""
