"""What a run leaves for people to read: the grade sheets, feedback pages and class report."""
