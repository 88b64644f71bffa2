"""Logistic regression, formula by formula. Read sigmoid, softmax, losses, objective, then descent."""
