from morpipe.text.ids.tokenizer import Tokenizer as Tokenizer
