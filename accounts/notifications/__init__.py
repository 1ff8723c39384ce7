"""Web Push. Higher apps `outbox.put` a notification, and a worker's `sending.sweep` sends it."""
