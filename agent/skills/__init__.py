"""Turning an intention into this cycle's command."""
