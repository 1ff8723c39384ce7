"""Who a request or a socket comes from, and whether that still holds."""
