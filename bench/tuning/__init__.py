"""The parts of `python -m bench.tune_bots`."""
