"""Exercises as data, how they are checked, and the course that they make up."""
