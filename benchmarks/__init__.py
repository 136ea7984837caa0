"""Benchmarks: everything a user waits for, timed beside its usual alternative."""
