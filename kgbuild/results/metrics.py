"""The common evaluation metrics: their spellings, direction and scale."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

# A name, and its spellings. Digits that a spelling captures end the name: "BLEU-" and "4".
_SHARES = {
    "macro-F1": r"macro(?:[- ]?averaged?|[- ]avg\.?)?[-_ ]?F[-_ ]?1?|F1[-_ (]+macro\)?",
    "micro-F1": r"micro(?:[- ]?averaged?|[- ]avg\.?)?[-_ ]?F[-_ ]?1?|F1[-_ (]+micro\)?",
    "F0.5": r"F_?0\.5",
    "F1": r"F[-_ ]?1(?:[- ]?measures?)?|F[- ]?(?:score|measure)s?|F_?β ?= ?1",
    "EM": r"exact[- ]match(?:ing)?(?: accuracy)?|(?-i:EM)",
    "accuracy@": r"top[- ]?(\d+) acc(?:uracy|\.)?|acc(?:uracy)? ?@ ?(\d+)",
    "accuracy": r"accuracy|accuracies|accu?\.?",
    "precision@": r"(?:P|prec\.?|precision) ?@ ?(\d+)",
    "recall@": r"(?:R|recall) ?@ ?(\d+)",
    "Hits@": r"H(?:its?)? ?@ ?(\d+)",
    "NDCG@": r"NDCG ?@ ?(\d+)",
    "pass@": r"pass ?@ ?(\d+)",
    "MAP": r"mean average precision|(?-i:[Mm]AP)",
    "average precision": r"average precision",
    "precision": r"precision|prec?\.|prec",
    "recall": r"recall|rec\.",
    "MRR": r"mean reciprocal rank|MRR",
    "NDCG": r"NDCG",
    "PR-AUC": r"PR[- ]AUC|AUC[- ]PR|AUPRC?",
    "AUC": r"ROC[- ]AUC|AUC(?:[- ]ROC)?|AUROC",
    "BLEU-": r"BLEU[-_ ]?([1-4])",
    "BLEU": r"BLEU",
    "ROUGE-": r"(?:ROUGE|RG)[-_ ]?([1-4L]|SU4)",
    "ROUGE": r"ROUGE",
    "METEOR": r"METEOR",
    "chrF": r"chrF",
    "SARI": r"(?-i:SARI)",
    "UAS": r"unlabell?ed attachment|UAS",
    "LAS": r"labell?ed attachment|(?-i:LAS)",
    "Smatch": r"Smatch",
    "mIoU": r"mIoU|mean IoU",
    "IoU": r"IoU|Jaccard",
    "Dice": r"(?-i:Dice)(?: coefficient)?",
    "SSIM": r"SSIM",
    "NMI": r"NMI",
    "MCC": r"Matthews correlation|MCC",
    "sensitivity": r"sensitivity(?! (?:to|of the|analysis))",
    "specificity": r"specificity",
    "Pearson correlation": r"Pearson(?:['’]s)?(?: correlations?| r)?",
    "Spearman correlation": r"Spearman(?:['’]s)?(?: rank)?(?: correlations?| ρ)?",
}
_ERROR_RATES = {
    "WER": r"word error rates?|WER",
    "CER": r"character error rates?|CER",
    "EER": r"equal error rates?|EER",
    "TER": r"translation e(?:dit|rror) rates?|(?-i:TER)",
    "error@": r"top[- ]?(\d+) err(?:or(?: rates?)?|\.)?",
    "error rate": r"error rates?|(?:test|classification|validation) errors?|err\.",
}
_LOSSES = {
    "perplexity": r"perplexity|perplexities|PPL",
    "bits per character": r"bits[- ]per[- ]char(?:acter)?|BPC",
    "NLL": r"negative log[- ]likelihood|NLL",
    "RMSE": r"root[- ]mean[- ]squared? error|RMSE",
    "MSE": r"mean[- ]squared? error|MSE",
    "MAE": r"mean absolute error|MAE",
    "FID": r"(?-i:FID)",
    "LPIPS": r"LPIPS",
    "mean rank": r"mean rank",
    "median rank": r"median rank|Med\.? ?r",
}
_GAINS = {"PSNR": r"PSNR", "CIDEr": r"CIDEr", "inception score": r"inception score"}
# Too short or too common to mean a metric anywhere but in a header.
_IN_HEADERS = {
    "ROUGE-": r"(?-i:R)-?([12L])",
    "BLEU-": r"(?-i:B)[-@]?([1-4])",
    "precision": r"(?-i:P)|Pre",
    "recall": r"(?-i:R)|Rec",
    "F1": r"(?-i:F)",
    "EM": r"exact",
    "error rate": r"errors?|err",
    "Pearson correlation": r"(?-i:r)",
    "Spearman correlation": r"ρ",
}
_SPELLINGS = _ERROR_RATES | _LOSSES | _SHARES | _GAINS
_SOUNDS_LIKE_A_LOSS = re.compile(r"(?i)\b(?:errors?|loss|distance|divergence|perplexity)\b|↓")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


@dataclass(frozen=True, slots=True)
class MetricUse:
    """A metric's usual name, and where a text spells it."""

    name: str
    start: int
    end: int


class _Vocabulary:
    def __init__(self, spellings: list[tuple[str, str]]) -> None:
        self._names = [name for name, _ in spellings]
        choices = "|".join(f"(?P<m{i}>{pattern})" for i, (_, pattern) in enumerate(spellings))
        self._pattern = re.compile(
            rf"\b(?=\w)(?:{choices})(?:[- ]scores?)?(?![A-Za-z\d@]|\.\d)", re.IGNORECASE
        )

    def find(self, text: str) -> list[MetricUse]:
        return [self._use(match) for match in self._pattern.finditer(text.translate(_SUBSCRIPTS))]

    def _use(self, match: re.Match[str]) -> MetricUse:
        assert match.lastgroup
        _, *cutoff = filter(None, match.groups())
        name = self._names[int(match.lastgroup[1:])]
        return MetricUse(name + "".join(cutoff).upper(), *match.span())


metrics_in = _Vocabulary([*_SPELLINGS.items()]).find
metrics_in_header = _Vocabulary([*_SPELLINGS.items(), *_IN_HEADERS.items()]).find


@lru_cache(maxsize=4096)
def usual_name(metric: str) -> str:
    """One name for all spellings of a metric. One that is not common keeps its own.

    >>> [usual_name(name) for name in ("Acc.", "F₁ score", "Rouge-l", "fluency")]
    ['accuracy', 'F1', 'ROUGE-L', 'fluency']
    """
    text = unicodedata.normalize("NFKC", metric).strip()
    uses = metrics_in_header(text)
    return uses[0].name if uses and (uses[0].start, uses[0].end) == (0, len(text)) else metric


@lru_cache(maxsize=4096)
def _family(metric: str) -> str:
    return re.sub(r"(?<=[-@])(?:\d+|L|SU4)$", "", usual_name(metric))


def is_lower_better(metric: str) -> bool:
    family = _family(metric)
    return family in _ERROR_RATES or family in _LOSSES or bool(_SOUNDS_LIKE_A_LOSS.search(family))


def is_share(metric: str) -> bool:
    """Whether a metric is at most 1, so that papers may print it times 100."""
    family = _family(metric)
    return family in _SHARES or family in _ERROR_RATES


def is_possible(metric: str, value: float) -> bool:
    return value <= 100 or not is_share(metric)
