"""Plotly figures, as plain dictionaries: building them takes no time, and no Plotly."""
