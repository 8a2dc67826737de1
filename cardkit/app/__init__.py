"""The dashboard's pages, and the server that shows them."""

# Here, so that the command's help can give them without loading the server.
DEFAULT_PORT = 8866
MOST_PAGES = 60

DOWNLOADS_VARIABLE, DOWNLOADS_PATH = "CARDKIT_DOWNLOADS", "/downloads/"
"""Set by `cardkit serve`: a folder for files that are too big for a scene, and where it serves them."""
