# The fast tagger's scores and checks, and the benchmark of all the taggers.
.PHONY: score-fast check-fast bench-taggers bench-stanza
check: check-fast
bench: bench-taggers bench-stanza

SPACY := build/spacy/bin/python
# Tag the folder $1 into $2, with the options $3.
fast_chain = set -o pipefail; chat-extract $1 | fast-tag $3 | ud2mor | chat-inject $1 -o $2 --keep-going

score-fast: $(INSTALLED) ## score fast-tag on the English treebanks and on TalkBank's tiers
	for treebank in en_childes en_ewt; do \
	    $(PY) $(SCORERS)/score_treebank.py $(DATA)/ud/$$treebank/test.conllu.gz \
	        'chat-extract {} | fast-tag | ud2mor | chat-inject {}' || exit; \
	done
	tools/eval/fast_udeval.sh $(DATA)/ud/en_ewt --lang en
	$(PY) -m tools.eval.fast_confidence $(DATA)/ud/en_childes/test.conllu.gz
	rm -rf $(FAST_WORK)/{stripped,tagged}
	$(PY) $(SCORERS)/strip_tiers.py $(DATA)/chat/eng/vercellotti $(FAST_WORK)/stripped
	$(call fast_chain,$(FAST_WORK)/stripped,$(FAST_WORK)/tagged)
	chat-compare --total $(DATA)/chat/eng/vercellotti $(FAST_WORK)/tagged | sed -n '1p;$$p'

# Read backwards and without the cache, each utterance falls in another batch.
check-fast: $(INSTALLED) $(JUDGE) ## validate English tiers from fast-tag, and try other batches
	rm -rf $(FAST_WORK)/eng
	$(call fast_chain,$(DATA)/chat/eng,$(FAST_WORK)/eng,--lang en --force-lang)
	$(JUDGE) $(SCORERS)/check_tagged.py $(DATA)/chat/eng $(FAST_WORK)/eng
	chat-extract $(DATA)/chat/eng/brown-sarah > $(FAST_WORK)/sarah.jsonl
	cmp <(fast-tag --confidence $(FAST_WORK)/sarah.jsonl) \
	    <(perl -e 'print reverse <>' $(FAST_WORK)/sarah.jsonl \
	        | fast-tag --confidence --no-cache | perl -e 'print reverse <>')
	rm -rf $(FAST_WORK)/sarah-{1,2}
	morphotag $(DATA)/chat/eng/brown-sarah -o $(FAST_WORK)/sarah-1 --jobs 1
	morphotag $(DATA)/chat/eng/brown-sarah -o $(FAST_WORK)/sarah-2 --jobs 2 --threads 2
	diff -r $(FAST_WORK)/sarah-{1,2}
	@echo "other batches, threads and jobs changed nothing"

$(SPACY):
	micromamba create --yes --quiet --prefix build/spacy --channel conda-forge \
	    spacy=3.8 spacy-model-en_core_web_sm=3.8

# The release that morphotag is timed against.
build/fa38e2a: | $(INSTALLED)
	mkdir -p $@.draft
	set -o pipefail; git archive fa38e2a filters | tar -x -C $@.draft
	$(PY) -m compileall -q $@.draft
	mv $@.draft $@

bench-taggers: $(INSTALLED) $(SPACY) build/fa38e2a ## time morphotag beside the last release and spaCy, on one core and two
	$(PY) -m compileall -q filters
	$(PY) -m tools.bench.bench_taggers $(DATA) $(SPACY) build/fa38e2a/filters 2>build/bench-taggers.log \
	    || { tail -3 build/bench-taggers.log; exit 1; }

bench-stanza: $(INSTALLED) ## time stanza-tag beside a plain Stanza pipeline
	$(PY) -m tools.bench.bench_stanza $(DATA)/chat/eng/brown-sarah/sarah051.cha
