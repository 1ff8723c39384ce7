"""How much gold the house adds, and how long the shop takes. Bots stand in for the people."""
