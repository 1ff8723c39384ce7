"""The ladder of rivals in practice: its rungs, and how far each person has climbed."""
