"""The place of the morph-masking models. It imports neither termqa nor the importers."""
