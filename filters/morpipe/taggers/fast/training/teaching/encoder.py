"""A pretrained encoder of BERT's kind, cut down to what two cores can train."""

from typing import Any, NamedTuple

import msgspec
import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from morpipe.stream.errors import MorpipeError

_FROZEN_SHARE = 0.25  # of the layers, from the bottom


class EncoderSetup(msgspec.Struct):
    """All of an encoder but its weights."""

    config: dict[str, Any]
    tokenizer: str  # as JSON
    opening: int  # the numbers of its special pieces
    closing: int
    padding: int
    unknown: int


class PretrainedEncoder(NamedTuple):
    setup: EncoderSetup
    tokenizer: Tokenizer
    model: Any


def pretrained(name: str, layers: int) -> PretrainedEncoder:
    """With its first `layers` only: the last ones know least of grammar."""
    logging.set_verbosity_error()  # it would list those left out
    logging.disable_progress_bar()
    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
        config = AutoConfig.from_pretrained(name)
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        model = AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        special = [getattr(tokenizer, f"{kind}_token_id") for kind in ("cls", "sep", "pad", "unk")]
        if None in special:
            raise ValueError("it is not of BERT's kind")
    except (OSError, ValueError) as error:
        problem = f"the encoder cannot be loaded ({str(error).splitlines()[0]})"
        remedy = "give its folder, or its name at huggingface.co, as FacebookAI/xlm-roberta-base"
        raise MorpipeError(problem, remedy, place=name) from None
    _freeze_the_bottom(model)
    settings = {key: value for key, value in config.to_dict().items() if key != "_name_or_path"}
    tokenizer.backend_tokenizer.no_padding()  # or each word would be as long as the longest
    setup = EncoderSetup(settings, tokenizer.backend_tokenizer.to_str(), *special)
    return PretrainedEncoder(setup, Tokenizer.from_str(setup.tokenizer), model)


def rebuilt(setup: EncoderSetup) -> PretrainedEncoder:
    """With weights that are yet to be loaded."""
    model = AutoModel.from_config(AutoConfig.for_model(**setup.config))
    return PretrainedEncoder(setup, Tokenizer.from_str(setup.tokenizer), model)


def _freeze_the_bottom(model: Any) -> None:
    """That saves time, and words that the treebank lacks do not fall behind the others."""
    layers = next(part for part in model.modules() if isinstance(part, torch.nn.ModuleList))
    for part in (model.embeddings, *layers[: int(len(layers) * _FROZEN_SHARE)]):
        part.requires_grad_(False)
