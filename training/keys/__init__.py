"""Fits the weights of the key finder."""
