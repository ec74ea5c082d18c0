"""Fits the networks that find a song's sections, their letters and their names."""
