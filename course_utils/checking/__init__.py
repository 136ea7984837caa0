"""Checking an answer: call it on cases (`attempt`), then say what is wrong, if anything (`judge`).

The two steps share nothing but plain data, so that a class grader can keep them in separate
processes.
"""
