from morpipe.text.ids.learn_vocab import learn_vocab as learn_vocab
