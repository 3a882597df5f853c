"""The spoken forms of English, each with its standard words and its pieces."""

from morpipe.languages.parts.spoken import Spoken, spoken_forms

_CATENATIVES = """
    going to: gon|na gun|na gon|ta goin|ta; want to: wan|na wan|ta; wants to: wants|ta wans|ta
    got to: got|ta; have to: haf|ta hav|ta have|ta; has to: has|ta; had to: had|ta
    need to: need|ta; needs to: needs|ta; ought to: ought|a; used to: use|ta used|ta us|ta
    supposed to: spos|ta spose|ta s'pos|ta suppos|ta suppose|ta supposed|ta; like to: like|ta
    trying to: try|na tryin|a; fixing to: fin|na; about to: bout|a bout|ta"""
_REDUCED = """
    could have: could|a; would have: would|a; should have: should|a; must have: must|a
    might have: might|a; couldn't have: could|n|a; wouldn't have: would|n|a
    shouldn't have: should|n|a; I'm going to: i|'m|m|a i|m|m|a i|'|m|a
    kind of: kind|a; sort of: sort|a; how about: how|'bout how|bout; some more: s'|more
    is okay: s'|okay 's|okay; never: ne'er; over: o'er; goodnight: g'night; goodbye: g'bye
    give me: gim|me gi|mmie; let me: lem|me; let go: leg|go; look it: look|it
    come on: c'm|on cm|on c'm|awn com'|on; come here: c'm|ere cm|ere c'm|here com'|ere
    don't know: du|n|no do|n|no do|n'|know; I don't know: i|du|n|no; thank you: thank|you
    got you: got|cha got|chu; get you: get|cha; bet you: bet|cha; let you: let|cha
    what you: what|cha wha|cha wat|cha what|chu; what do you: wha|dda|ya wha|dd|ya what|d'|ya
    what do: wha|dda; did you: did|ja did|ya di|dja; would you: would|ja would|ya
    could you: could|ja could|ya; will you: will|ya; see you: see|ya; do you: d'|you d'|ya d|ya
    don't you: do|n|cha do|nt|cha do|n't|cha; can't you: ca|n|cha ca|nt|cha
    won't you: wo|n|cha wo|nt|cha; aren't you: are|n|cha are|nt|cha; ain't you: ai|n|cha ai|nt|cha
    didn't you: did|n|cha did|nt|cha; isn't it: in|n|it i|nt|it; doesn't it: du|n|nit
    wasn't it: wa|n|nit wu|n|nit; it is: 't|is t|is; it was: 't|was t|was; it isn't: 't|is|n't
    you know: y'|know ya|know; you see: y'|see; you all: y'|all y|all ya|'ll
    out of: out|ta out|a; off of: off|a; lot of: lot|ta; lots of: lots|a lots|ta
    a lot: a|lot; couple of: coupl|a; bunch of: bunch|a; full of: full|a; because of: cos|a
    what's: wa|ss wha|ss; that's: tha|ss; what's up: wa|ss|up wha|ss|up; what's that: wa|ss|at
    because: cos coz cuz cus 'cos 'coz 'cuz 'cause becos becuz; until: til 'til 'till
    them: em 'em; him: 'im; her: 'er; he: 'e; you: ya yuh y' youse; your: yer; and: an' 'n 'n' n'
    of: o'; about: 'bout; around: 'round; before: 'fore; another: 'nother nother; except: 'cept
    unless: 'less; enough: 'nuff nuff; remember: 'member; excuse: 'scuse scuse; okay: 'kay m'kay
    suppose: s'pose spose; supposed: s'posed sposed; probably: prob'ly probly prolly
    old: ol'; little: li'l lil lil' ickle; just: jus' jus; something: sumpin sump'n somefing
    nothing: nuffin nuthin nuffing; through: thru; though: tho tho'; with: wi' wif wiv
    himself: hisself; themselves: theirselves theirself; myself: meself"""
_CHILDISH = """
    that: dat; this: dis; there: dere; them: dem; these: dese; they: dey; the: de
    that's: dat|'s dat|s; there's: dere|'s dere|s; they're: dey|'re"""
_DOUBTFUL = """
    it's: it|s; let's: let|s; I'll: i|ll; I'd: i|d; because: cause; and: an; those: dose; the: da"""

SPOKEN = Spoken(
    forms=spoken_forms(_CATENATIVES, "catenative")
    | spoken_forms(_REDUCED)
    | spoken_forms(_CHILDISH, "childish")
    | spoken_forms(_DOUBTFUL, "doubtful"),
    filled_pauses="u+h+m*|u+m+|er|errr+|erm+|ehm+",
    other_fillers="a+h+|eh+|hm+|mm+|oh+",
)
