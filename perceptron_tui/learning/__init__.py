"""The learning model: data sets, settings, the kernel, and runs that can be replayed."""
