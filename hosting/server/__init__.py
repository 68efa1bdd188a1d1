"""The ASGI server: all that touches the insides of Daphne and Twisted."""
