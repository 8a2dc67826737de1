"""The pages on which a teacher makes an exercise, and keeps it."""
