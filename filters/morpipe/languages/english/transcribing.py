"""What transcribers write around the speech, in English."""

from morpipe.languages.parts.transcribing import Transcribing

_VERBS = """laugh giggl chuckl smil cough sneez sigh yawn gasp cr[iy] sob whin scream shout yell
    squeal whisper sing hum whistl growl roar groan grunt moan sniff hiccup burp babbl vocali[sz]
    blow nod shak shrug point gestur wav clap reach imitat"""
# In any other form than `looks` or `looking`, these are likelier to be a false start.
_STORY_VERBS = "show hold pick look play hand giv tak put jump mak clear turn"

TRANSCRIBING = Transcribing(
    roles={
        "child": "chi child targetchild kid client patient student pupil toddler participant",
        "mother": "mot mother mom mommy mum mummy mam mama momma",
        "father": "fat father dad daddy papa",
        "investigator": """inv investigator exa examiner interviewer researcher experimenter
            assessor tester""",
        "therapist": "therapist clinician slp slt pathologist studentclinician",
        "teacher": "teacher",
        "grandmother": "grandmother grandma granny gran nana",
        "grandfather": "grandfather grandpa granddad grandad",
        "adult": "adu adult parent caregiver carer",
        "sister": "sister",
        "brother": "brother",
        "sibling": "sibling",
        "unknown": "unk unknown unidentified unknownspeaker unidentifiedspeaker speakerunknown",
    },
    fields={
        "age": "age ca chronologicalage childage childsage clientage ageattesting",
        "born": "dob dateofbirth birthdate birthday born",
        "date": """doe date sampledate dateofsample dateofevaluation evaluationdate dateoftest
            testdate dateofrecording recordingdate daterecorded sessiondate dateofsession""",
        "name": "name childname childsname clientname studentname patientname nameofchild",
        "code": "childid participantid subjectid clientid",
        "sex": "sex gender",
        "language": "language languages samplelanguage",
        "task": "task sampletype typeofsample genre elicitation elicitationtask",
        "context": "context activity samplingcontext samplecontext sample languagesample type",
        "dialect": "dialect",
        "other": """sample transcript transcription transcriber transcribed session recording
            context setting activity note notes nb comment comments observation observations school
            grade location time duration length topic id participants speakers attendees page
            picture story title key legend gloss translation meaning target action gesture summary
            total materials diagnosis impression impressions mlu ttr ndw mrn file source date
            situation keywords partofspeech""",
    },
    columns={
        "speaker": """speaker speakers speakername speakerid speakerlabel speakercode spk spkr who
            name participant person talker role""",
        "tier": "tier tiername",
        "text": """text utterance utterances transcript transcription speech sentence said says
            whatwassaid words word content dialogue dialog message response annotation
            utterancetext""",
        "gloss": "gloss",
        "start": "start starttime begin begintime onset time timestamp timecode tc from tmin xmin",
        "end": "end endtime stop stoptime offset to tmax xmax",
        "duration": "duration",
        "number": "no nr n num number line row turn index id utt utteranceno utterancenumber",
    },
    tiers={
        "speech": """utterance utterances utt speech text tx txt transcript transcription trs ortho
            orthography orthographic sentence sentences phrase phrases segnum default verbal""",
        "words": "word words wor wd wrd token tokens",
        "dependent": """gloss gls glosses translation ft com comment comments note notes gesture
            gestures gaze action actions act context mor gra pho phon phone phones phoneme phonemes
            phonetic ipa pos syll syllable syllables code codes coding error errors xds vcm lex mwu
            ref mb ge lemma stem morph morphemes noise silences events tone tones topic task""",
        "silence": "sil sp spn silent silence sounding eps",
    },
    replies="yes|yeah|yep|no|nope|ok|okay|hi|hello|bye|oh|wow|what|why|right|good|sure|um|uh|mhm"
    "|hmm?|uh.?huh|uh.?oh|look|more|mine|there|here|please|thanks|sorry|well|so|and|i",
    names="page|story",
    defining="(?:is|means|for|stands for|refers to)(?: the)?|the",
    notes=r"(?:the )?(?:child|client|examiner|clinician|therapist)|samples?|sessions?|transcri\w+"
    r"|recording|utterances?|morphemes?|mlu|intelligibility|^end(?: of|\W*$)|^notes?|page \d+"
    r"|^(?:story|picture|part|task|turn) (?:\w?\d+|one|two|three)$|^observations|confidential",
    unclear=r"unintell\w*|inaudible|unclear|indistinct|indiscernible|incomprehensible|mumbl\w+"
    r"|cross.?talk|ui",
    pause="(?:(?:short|brief|long) )?pauses?|silence|blank.audio",
    acts=f"(?:{'|'.join(_VERBS.split())})(?:[bdmpt]?(?:e|e?s|ed|ing|ter))?"
    f"|(?:{'|'.join(_STORY_VERBS.split())})t?(?:e?s|ing)|music|noise|applause",
    manner=r"\w{3,}(?:ly|ing(?: .*)?)|sic|sp|(?:meaning|means|for|referring|i e|while) .*"
    r"|.* (?:voice|whisper|sounds?|noises?)|to (?:mom|mum|dad|mother|father|self|himself|herself)"
    r"|[bcd-hj-z] \w+s(?: .*)?|(?:he|she|mom|mum|dad) (?:points|laughs|nods|gestures|shrugs).*",
)
