"""What tests and benchmarks share: people, matches, scenes and a browser. It imports neither of them."""
