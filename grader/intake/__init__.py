"""From what an instructor is handed to one notebook per student in the course's submitted/.

`files` lists a folder or zip, `senders` says whose each file is, `notebooks` reads one, `choosing`
picks the one that counts, and `filing` stores it.
"""
