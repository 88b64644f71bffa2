"""The built-in models for a few words at a time: their terms, what we expect of the weights, and the fit."""
