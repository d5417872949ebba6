"""Saves and editions on disk: reading what anybody may have written, and saying what is wrong with it."""
