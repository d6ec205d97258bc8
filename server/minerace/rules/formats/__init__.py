"""Layouts and replays as files: text, MBF and EVF. docs/formats.md describes them."""
