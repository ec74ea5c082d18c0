"""Fetches and builds what is trained on, from pinned upstream sources."""
