"""What a student hands in: a report to read, and a notebook to run."""
