"""Looks that gold buys or an achievement unlocks. None of them changes the play."""
