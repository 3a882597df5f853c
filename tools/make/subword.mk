.PHONY: check-merges check-sutra check-sutra-ids check-sutra-lm check-sutra-recovery bench-learn-bpe bench-learn-sutra
.PHONY: check-translation

check: check-merges check-sutra check-sutra-ids check-sutra-lm check-sutra-recovery
bench: bench-learn-bpe bench-learn-sutra

check-merges: $(PEERS) build/text/lines.txt ## compare learn-bpe's codes with pyonmttok's and subword-nmt's
	$(PY) -m tools.bench.bench_learning merges build/text/lines.txt

check-sutra: $(PEERS) ## score BPE, SentencePiece and SuTRA on held-out Indic words
	$(PY) -m tools.eval.score_sutra $(DATA)

check-sutra-ids: $(INSTALLED) ## score BPE and SuTRA with no lexicon, at 8,000 ids each
	$(PY) -m tools.eval.score_ids $(DATA)

check-sutra-lm: $(PEERS) ## train a small language model on each tokenization of Hindi
	$(PY) -m tools.eval.subword_lm $(DATA)

check-sutra-recovery: $(PEERS) ## recover Hindi word vectors from their pieces'
	$(PY) -m tools.eval.subword_recovery $(DATA)

# Half an hour for each of three systems, so `check` leaves it out. On a GPU, try
# TRAINING='--device cuda --bfloat16 --seeds 2 --batch 256 --seconds 600'.
check-translation: $(PEERS) build/translation/ids/task.json ## train and score Hindi-Marathi translation on BPE and SuTRA ids
	rm -rf build/translation/output
	$(PY) tools/translation/train.py build/translation/ids build/translation/output $(TRAINING)
	$(PY) -m tools.translation.score build/translation/ids build/translation/output

build/translation/ids/task.json: tools/translation/prepare.py | $(INSTALLED)
	$(PY) -m tools.translation.prepare $(DATA) $(@D)

bench-learn-bpe: $(PEERS) build/text/lines.txt ## time learn-bpe against three peers
	$(PY) -m tools.bench.bench_learning bpe build/text/lines.txt

bench-learn-sutra: $(INSTALLED) ## time learn-sutra against learn-bpe
	$(PY) -m tools.bench.bench_learning sutra $(DATA)
