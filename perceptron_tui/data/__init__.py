"""Where data sets come from: gates, generators, bundled tables and the user's files."""
