"""Tables of four real sockets, for `moves` and `load`."""
