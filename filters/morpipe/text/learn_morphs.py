from morpipe.subword.learning.learn_morphs import learn_morphs as learn_morphs
