"""A static site's pages, as they run on Pyodide. `app/site/static/worker.js` starts them."""
