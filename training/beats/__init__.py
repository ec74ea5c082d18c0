"""Trains the network that finds beats and bars."""
