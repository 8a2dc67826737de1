"""JupyterLite, under `lite/` on a site, for the lessons in which a student writes code."""
