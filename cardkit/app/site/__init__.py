"""Writing the static site. What then runs in the visitor's browser is in `static/` and `app/in_browser`."""
