.PHONY: check-merges check-sutra check-sutra-lm check-sutra-recovery bench-learn-bpe bench-learn-sutra

check: check-merges check-sutra check-sutra-lm check-sutra-recovery
bench: bench-learn-bpe bench-learn-sutra

check-merges: $(PEERS) build/text/lines.txt ## compare learn-bpe's codes with pyonmttok's and subword-nmt's
	$(PY) tools/bench_learning.py merges build/text/lines.txt

check-sutra: $(PEERS) ## score BPE, SentencePiece and SuTRA on held-out Indic words
	$(PY) tools/score_sutra.py $(DATA)

check-sutra-lm: $(PEERS) ## train a small language model on each tokenization of Hindi
	$(PY) tools/subword_lm.py $(DATA)

check-sutra-recovery: $(PEERS) ## recover Hindi word vectors from their pieces'
	$(PY) tools/subword_recovery.py $(DATA)

bench-learn-bpe: $(PEERS) build/text/lines.txt ## time learn-bpe against three peers
	$(PY) tools/bench_learning.py bpe build/text/lines.txt

bench-learn-sutra: $(INSTALLED) ## time learn-sutra against learn-bpe
	$(PY) tools/bench_learning.py sutra $(DATA)
