"""Features that a table may have. Each adds its actions, and its share of the scene."""
