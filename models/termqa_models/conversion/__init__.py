"""From Hugging Face's weights and an adapter to a CTranslate2 model, with NumPy alone."""
