"""Bilingual files to segments."""
