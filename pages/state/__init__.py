"""What visitors have set and uploaded, and the work that follows from it. Nothing here draws."""
