"""A student's pages on a static site, for work that came by link."""
