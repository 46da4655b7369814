"""A ship as rooms inside its hull. It is only a picture: no rule knows where a room is."""
