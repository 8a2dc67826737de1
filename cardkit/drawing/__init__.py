"""Card art, each game's table layout, and static pictures. No widgets."""
