"""The fault drill. bench/README.md says what it does and what it last measured."""
