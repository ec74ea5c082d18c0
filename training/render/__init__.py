"""Turns chord charts and scores into audio whose labels are exact."""
