"""Battles on disk: autosaves, named saves and replays, which are all one format."""
