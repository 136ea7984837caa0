"""The course's algorithms in their fast form, in NumPy and SciPy."""
