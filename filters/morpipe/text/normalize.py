from morpipe.text.normalizing.normalize import normalize as normalize
