"""The public names of `import morpipe`. Everything else in the package may change.

`make commands` adds each command's function. `x as x` tells type checkers that `x` is offered.
"""

from morpipe.chains.chat_report import chat_report as chat_report
from morpipe.chains.morphotag import morphotag as morphotag
from morpipe.chat.extract import chat_extract as chat_extract
from morpipe.chat.inject import Summary as Summary
from morpipe.chat.inject import chat_inject as chat_inject
from morpipe.cutting.utseg import utseg as utseg
from morpipe.mor.mor2ud import mor2ud as mor2ud
from morpipe.mor.ud2mor import ud2mor as ud2mor
from morpipe.reports.comparing.chat_compare import Comparison as Comparison
from morpipe.reports.comparing.chat_compare import Difference as Difference
from morpipe.reports.comparing.chat_compare import chat_compare as chat_compare
from morpipe.reports.learn_norms import learn_norms as learn_norms
from morpipe.reports.mlu import ud2mlu as ud2mlu
from morpipe.reports.page import ud2html as ud2html
from morpipe.reports.table import ud2table as ud2table
from morpipe.reports.ud2conllu import ud2conllu as ud2conllu
from morpipe.reports.ud2fluency import ud2fluency as ud2fluency
from morpipe.reports.ud2freq import ud2freq as ud2freq
from morpipe.reports.ud2profile import ud2profile as ud2profile
from morpipe.reports.ud_grep import ud_grep as ud_grep
from morpipe.samples.text2chat import text2chat as text2chat
from morpipe.stream.errors import MorpipeError as MorpipeError
from morpipe.stream.errors import UsageError as UsageError
from morpipe.stream.reading import read_records as read_records
from morpipe.stream.records import Mark as Mark
from morpipe.stream.records import Mwt as Mwt
from morpipe.stream.records import Record as Record
from morpipe.stream.records import UdWord as UdWord
from morpipe.stream.writing import write_records as write_records
from morpipe.subword.learning.learn_bpe import learn_bpe as learn_bpe
from morpipe.subword.learning.learn_morphs import learn_morphs as learn_morphs
from morpipe.subword.learning.learn_sutra import learn_sutra as learn_sutra
from morpipe.subword.learning.score_segments import score_segments as score_segments
from morpipe.taggers.conllu2ud import conllu2ud as conllu2ud
from morpipe.taggers.conllu2ud import put_back as put_back
from morpipe.taggers.corrections.fix_tags import fix_tags as fix_tags
from morpipe.taggers.corrections.rules import read_rules as read_rules
from morpipe.taggers.fast.fast_tag import fast_tag as fast_tag
from morpipe.taggers.fast.training.learn_tagger import learn_tagger as learn_tagger
from morpipe.taggers.fast.training.teaching.learn_teacher import learn_teacher as learn_teacher
from morpipe.taggers.fast.training.teaching.teacher_tag import teacher_tag as teacher_tag
from morpipe.taggers.realign import realign as realign
from morpipe.taggers.stanza.stanza_tag import stanza_tag as stanza_tag
from morpipe.text.detok import detok as detok
from morpipe.text.ids.export_vocab import export_vocab as export_vocab
from morpipe.text.ids.learn_vocab import learn_vocab as learn_vocab
from morpipe.text.ids.tokenizer import Tokenizer as Tokenizer
from morpipe.text.normalizing.normalize import normalize as normalize
from morpipe.text.tokenize import tokenize as tokenize
from morpipe.ud.conllu import read_sentences as read_sentences
