"""After a match: the moves that could have been better, why, and another try from there."""
