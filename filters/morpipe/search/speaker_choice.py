from morpipe.search.choice import Choice as SpeakerChoice

__all__ = ["SpeakerChoice"]
