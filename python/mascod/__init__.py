"""An execution-grounded benchmark of whether language models understand MLIR."""
