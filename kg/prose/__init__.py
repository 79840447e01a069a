"""Turns a notice or a regulation into guide rows. docs/guide-files.md describes how."""
