chordcl_test(test_song chordcl_song)
