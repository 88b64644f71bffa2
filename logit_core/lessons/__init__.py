"""What only the course needs: the curve, the descent trace, the toy corpus and the exercises."""
