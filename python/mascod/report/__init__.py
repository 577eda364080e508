"""Shows scored runs: as tables, figures and one HTML page. It computes no score."""
