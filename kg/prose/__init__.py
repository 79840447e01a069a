"""Turns a notice or a regulation into guide rows. docs/prose.md describes how."""
