"""Bytes to typed messages and commands to bytes; no sockets."""
