"""The HTTP routes, one file per resource, and the browser client's files. `app.py` lists them."""
