"""Kernels on Arrow text that every tool shares."""
