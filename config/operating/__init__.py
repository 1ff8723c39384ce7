"""What an operator relies on: backups, health, logs and checks of the settings."""
