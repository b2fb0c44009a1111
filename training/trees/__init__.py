"""Decision trees from scratch: ID3 and its relatives on one builder, and their comparison with scikit-learn."""
