"""A few minutes of work each day, worked out from what the player has done."""
