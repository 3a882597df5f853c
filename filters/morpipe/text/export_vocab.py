from morpipe.text.ids.export_vocab import export_vocab as export_vocab
