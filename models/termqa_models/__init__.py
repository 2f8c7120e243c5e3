"""Morph-masking models: annotate, train, decode. It imports neither termqa nor the importers."""
