"""USE: what transcripts show that sessions never use."""
