"""A pretrained model with source factors, grammar tokens and LoRA added to it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import save_file
from torch import Tensor, nn

from termqa_models.folders import EMBEDDING_UNIT, LORA_SCALE, ModelInfo, drafted
from termqa_models.schemes import FACTORS


def pretrained(folder: Path, dtype: torch.dtype = torch.float32) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers.AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=dtype)


class Factored(nn.Module):
    """The model to train. Grammar tokens are numbered after the base model's vocabulary."""

    def __init__(self, base: Any, info: ModelInfo) -> None:
        super().__init__()
        words = base.get_input_embeddings().weight
        self.size, width = words.shape
        self._unit = EMBEDDING_UNIT * float(words[:: 1 + self.size // 1000].detach().float().std())
        self._scale = getattr(base.get_encoder(), "embed_scale", 1.0)
        self.factors = nn.Parameter(torch.zeros(len(FACTORS) - 1, width))
        self.grammar = nn.Parameter(torch.zeros(len(info.grammar_tokens), width))
        if info.rank:
            alpha = LORA_SCALE * info.rank
            lora = LoraConfig(r=info.rank, lora_alpha=alpha, target_modules="all-linear")
            base = inject_adapter_in_model(lora, base)
        elif base.config.model_type == "marian":
            # CTranslate2 starts Marian's decoder from zeros, so the start token has to stay so.
            start = torch.tensor([base.config.decoder_start_token_id])
            words.register_hook(lambda change: change.index_fill(0, start.to(change.device), 0))
        self.base = base
        for parameter in self.trained().values():
            parameter.data = parameter.data.float()

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def embeddings(self) -> tuple[Tensor, Tensor]:
        """The embeddings of grammar tokens and of factors. The plain factor adds nothing."""
        plain = torch.zeros_like(self.factors[:1])
        return self._unit * self.grammar, self._unit * torch.cat([plain, self.factors])

    def forward(self, tokens: Tensor, factors: Tensor, mask: Tensor, labels: Tensor) -> Tensor:
        """The mean loss of a label."""
        grammar, of_factors = self.embeddings()
        words = self.base.get_input_embeddings()(tokens.clamp(max=self.size - 1))
        added = torch.cat([of_factors[:1], grammar])[(tokens - self.size + 1).clamp(min=0)]
        inputs = words * (tokens < self.size).unsqueeze(-1) + added + of_factors[factors]
        inputs = (inputs * self._scale).to(words.dtype)
        loss: Tensor = self.base(
            inputs_embeds=inputs, attention_mask=mask, labels=labels, use_cache=False
        ).loss
        return loss

    def start_grammar_from(self, examples: Sequence[Sequence[int]]) -> None:
        """Each token starts as the mean of some subwords, so that no two are alike."""
        words = self.base.get_input_embeddings().weight
        for row, subwords in enumerate(examples):
            self.grammar.data[row] = words[list(subwords)].detach().float().mean(0) / self._unit

    def save(self, path: Path) -> None:
        with drafted(path) as draft:
            save_file({name: w.detach().half().cpu() for name, w in self.trained().items()}, draft)
