"""The thesis's Transformer, trained from scratch by fairseq in an environment of its own."""
