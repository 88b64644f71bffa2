"""The tuned counting of words and phrases, and the sparse matrix that holds the counts."""
