"""Solvers tuned for many columns. They minimise the objective of the folder above."""
