from morpipe.subword.learning.learn_sutra import learn_sutra as learn_sutra
