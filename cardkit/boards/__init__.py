"""The board widget, and the tables that stand behind it."""
