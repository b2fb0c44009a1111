"""Single matches and series, on rcssserver or the built-in server."""
