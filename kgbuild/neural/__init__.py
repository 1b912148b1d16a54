"""Encoders, tokens and decoding that the extractors share. Only `torch_encoder` imports torch."""
