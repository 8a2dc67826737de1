"""Classes, set work and marks. The dashboard and the command line call these same functions."""
