"""`minerace play` and `minerace watch`. Private: the commands are the interface.

`memory`, `plan`, `saving` and `text` work without Textual.
"""
