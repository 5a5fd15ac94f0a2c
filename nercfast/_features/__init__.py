"""The definitions of features, and sparse matrices of them."""
