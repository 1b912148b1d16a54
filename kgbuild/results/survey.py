"""What a whole paper says about its evaluation, for a table or sentence that leaves it unsaid."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from kgbuild.paper import Paper, Table
from kgbuild.record import EntityKind, Mention
from kgbuild.results.datasets import Datasets
from kgbuild.results.metrics import metrics_in
from kgbuild.results.systems import Systems
from kgbuild.results.wording import key_of

_LABEL = re.compile(r"(?i)\s*tab(?:le|\.) ?(\d+|[IVX]+)\b[.:| ]*")
_REFERENCE = re.compile(r"\b[Tt]ab(?:les?|\.) ?(\d+|[IVX]+)\b(?:(?:,| and) (\d+|[IVX]+)\b)?")
_OTHERS_WORK = re.compile(r"(?i)related|background|(?:previous|prior) work")
_ON_SCORING = re.compile(r"metric|measur|evaluat|report|achiev|result|score|perform")


class Survey:
    def __init__(self, paper: Paper, mentions: Sequence[Mention]) -> None:
        self.paper = paper
        self.mentions = mentions
        self.sentences = [sentence.of(paper.text) for sentence in paper.sentences]
        self._prose = "\n".join(self.sentences)
        self.metric_of = cache(self._metric_of)
        self.dataset_around = cache(self._dataset_around)

    @cached_property
    def datasets(self) -> Datasets:
        captions = [self.caption(table) for table in self.paper.tables]
        own_work = (
            sentence
            for sentence, (_, heading) in zip(self.sentences, self._sections, strict=True)
            if not _OTHERS_WORK.search(heading)
        )
        return Datasets(self.paper.text, self.mentions, "\n".join(own_work), captions)

    @cached_property
    def systems(self) -> Systems:
        return Systems(self.paper.metadata.title or "", self._prose, self._is_no_system)

    def _is_no_system(self, name: str) -> bool:
        is_problem = 2 * self._kinds[key_of(name), EntityKind.PROBLEM] > sum(
            self._kinds[key_of(name), kind] for kind in EntityKind
        )
        return is_problem or bool(self.datasets.evaluated_in(name))

    @cached_property
    def _kinds(self) -> Counter[tuple[str, EntityKind]]:
        return Counter((key_of(m.span.of(self.paper.text)), m.kind) for m in self.mentions)

    def uncommon_metric(self, header: str) -> str | None:
        """A metric that the paper defines, or that the tagger found repeatedly."""
        is_tagged = self._kinds[key_of(header), EntityKind.METRIC] > 1
        return self._metric_behind(header) or (header if is_tagged else None)

    def _metric_of(self, dataset: str) -> str | None:
        """The metric that prevails where the paper speaks of a data set, or else everywhere."""
        key = key_of(dataset)
        nearby = [names for sentence, names in self._scoring if key in key_of(sentence)]
        for group in (nearby, [names for _, names in self._scoring]):
            if counts := Counter(name for names in group for name in names):
                [(name, count)] = counts.most_common(1)
                return name if 2 * count > counts.total() else None
        return None

    @cached_property
    def _scoring(self) -> list[tuple[str, list[str]]]:
        sentences = filter(_ON_SCORING.search, self.sentences)
        return [(sentence, [use.name for use in metrics_in(sentence)]) for sentence in sentences]

    def _metric_behind(self, abbreviation: str) -> str | None:
        """The "weighted accuracy" of a paper that writes "weighted accuracy (WA)"."""
        end = self.paper.text.find(f" ({abbreviation})") if abbreviation.isupper() else -1
        words = self.paper.text[max(0, end - 60) : max(0, end)].split()[-len(abbreviation) :]
        for first, word in enumerate(words):
            name = " ".join(words[first:])
            if word[0].upper() == abbreviation[0] and metrics_in(name):
                return name.lower()
        return None

    def caption(self, table: Table) -> str:
        """A table's caption without its number."""
        caption = " ".join(table.caption.of(self.paper.text).split()) if table.caption else ""
        label = _LABEL.match(caption)
        return caption[label.end() :] if label else caption

    def citing(self, table: Table) -> list[int]:
        """The indices of the sentences that refer to a table."""
        label = table.caption and _LABEL.match(table.caption.of(self.paper.text))
        return self._references.get(label[1], []) if label else []

    def _dataset_around(self, index: int) -> str | None:
        """The data set of a sentence, or else of its section's heading, or else of its section."""
        section, heading = self._sections[index]
        texts = (self.sentences[index], heading, " ".join(self.sentences[section]))
        return next(filter(None, map(self.datasets.evaluated_in, texts)), None)

    def is_data(self, name: str) -> bool:
        """Whether the prose speaks of a name as of data: "on X", "the X domain"."""
        word = re.escape(name)
        sorts = "data|corpus|domain|reviews|benchmark|task|test set"
        return bool(
            re.search(rf"\b[Oo]n (?:the )?{word}\b|(?i:\b{word}s? (?:{sorts}))", self._prose)
        )

    def whole_of(self, part: str) -> str | None:
        """The data set that the prose names together with a part, such as a genre or language."""
        word = part.casefold()
        together = [sentence for sentence in self.sentences if word in sentence.casefold()]
        main = self.datasets.main
        return main if main in map(self.datasets.evaluated_in, together) else None

    @cached_property
    def _references(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, sentence in enumerate(self.sentences):
            for numbers in _REFERENCE.findall(sentence):
                for number in filter(None, numbers):
                    found[number].append(index)
        return dict(found)

    @cached_property
    def _sections(self) -> list[tuple[slice, str]]:
        """For each sentence, the sentences and the heading of its section."""
        places: list[tuple[slice, str]] = []
        for section in self.paper.sections:
            heading = section.heading.of(self.paper.text) if section.heading else ""
            count = len(section.sentences)
            places += [(slice(len(places), len(places) + count), heading)] * count
        return places
