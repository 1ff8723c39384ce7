"""What every app uses, and what knows nothing of UNO or of any app's models."""
