"""What is learned. Each model gives a score to every class for any row."""
