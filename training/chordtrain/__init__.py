"""Trains chordcl's models."""
