"""Pretrained models for sight, speech and language. Their heavy libraries are imported only when used."""
