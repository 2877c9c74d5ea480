"""Speed, measured beside peers that do the same work. Run `python -m benchmarks [NAME...]`."""
