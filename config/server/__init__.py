"""The parts that `serve` starts."""
