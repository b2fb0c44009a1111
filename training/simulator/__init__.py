"""The built-in server: rcssserver 19's default game, in this process or on UDP."""
