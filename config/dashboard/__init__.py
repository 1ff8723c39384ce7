"""The first page of the admin: how the site is doing, for every process and with no Prometheus."""
