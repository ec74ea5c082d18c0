"""Makes the weights of the chord, beat, key and form models."""
