"""A tokenizer as a folder for Hugging Face's `transformers`."""
