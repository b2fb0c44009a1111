"""All that runs in a match."""
