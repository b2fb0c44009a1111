"""Choosing what to do: one file per behaviour."""
