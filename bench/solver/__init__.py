"""The no-guess generator beside ms_toollib, and the computer racers."""
