"""The teacher's and the students' pages."""
