"""All that happens off the pitch."""
