"""What one child may use. docs/confinement.md lists the same figures."""

MB = 2**20

# Seconds are CPU time, so that a busy machine changes no mark. Time asleep counts as well.
SECONDS = 3.0
LONG_SECONDS = 10.0  # for plain tests, and for exercises that call the answer many times a case
SHARED = 0.1  # the share of that time in the child that all answers try first
PATIENCE = 2  # after so many timeouts in one submission ...
IMPATIENT = 0.2  # ... its other tries get this share
WALL_FACTOR = 30  # the last resort, where the system cannot say whether a process sleeps

MEMORY = 1024 * MB
THREADS = 32
OPEN_FILES = 64
FILE_SIZE = 8 * MB
SCRATCH_SIZE = 32 * MB
SCRATCH_FILES = 200
REPLY_SIZE = 4 * MB
