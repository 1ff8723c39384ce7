"""Getting an account and getting into it: by a password, by a provider, as a guest or as a bot."""
