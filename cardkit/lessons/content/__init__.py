"""One module for each lesson. A module's name is the first half of its exercises' ids."""
