"""The processes of the site, and what stands between a connection and Django."""
