"""`minerace play` and `minerace watch`. Private: the commands are the interface.

`memory`, `plan` and `text` work without Textual.
"""
