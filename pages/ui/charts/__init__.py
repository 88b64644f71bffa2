"""The charts that several pages of the course share."""
