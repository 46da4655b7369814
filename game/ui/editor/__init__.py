"""The tabs of the encounter editor, and what they act on."""
