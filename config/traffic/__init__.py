"""What a connection meets before Django does: the proxies' headers, the site's path, and the queue."""
