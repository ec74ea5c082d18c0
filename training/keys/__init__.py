"""Fits the network that finds a song's keys."""
