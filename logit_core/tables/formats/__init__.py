"""Each kind of file to a grid of text cells. For CSV, repairs.py runs only if strict.py fails."""
