# Tags a corpus, and on later runs only the transcripts that have changed:
#
#     make -j4 -f examples/corpus.mk CORPUS=examples/corpus TAGGED=tagged
#
# TAGGED is made from CORPUS, and is written over: put corrections in CORPUS or in FIXES.
# make cannot handle spaces in file names; morphotag and spread.sh can.
CORPUS ?= corpus
TAGGED ?= tagged
OPTIONS ?=
# A table of corrections. When it changes, every transcript is tagged again.
FIXES ?=

transcripts := $(shell cd $(CORPUS) && find -L . -iname '*.cha' ! -path '*/.*')
targets := $(transcripts:./%=$(TAGGED)/%)
ifeq ($(targets),)
$(error $(CORPUS) holds no transcripts)
endif

.PHONY: all
all: $(targets)

# morphotag leaves a file alone if its bytes would not change, so touch tells make that it is done.
$(targets): $(TAGGED)/%: $(CORPUS)/% $(FIXES)
	morphotag --jobs 1 --keep-going --replace $(if $(FIXES),--fixes $(FIXES)) $(OPTIONS) $< -o $@
	@touch $@
