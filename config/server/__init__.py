"""The processes of the site: the web role, Celery's threads, and what they need at their start."""
