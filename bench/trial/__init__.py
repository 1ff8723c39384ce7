"""deploy/install, run for real on new systems under systemd."""
