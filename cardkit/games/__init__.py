"""The rules of each game. This layer knows nothing of drawing, coaching or storage."""
