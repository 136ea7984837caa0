"""Grades for Canvas and Moodle: `roster` reads the LMS's own export, and `export` fills it in."""
