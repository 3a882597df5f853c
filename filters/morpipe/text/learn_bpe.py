from morpipe.subword.learning.learn_bpe import learn_bpe as learn_bpe
