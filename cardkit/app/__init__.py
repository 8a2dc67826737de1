"""The dashboard's pages, and the server that shows them."""
