"""The learning model: data sets, settings, the loop, and runs that can be replayed."""
