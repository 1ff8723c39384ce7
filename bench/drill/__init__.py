"""The fault drill. docs/reliability.md says what it does and what it last measured."""
