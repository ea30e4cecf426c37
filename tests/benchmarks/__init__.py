"""Measurements, not tests. Run them all with: python -m tests.benchmarks"""
