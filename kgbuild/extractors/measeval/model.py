"""Finds the quantities of a text, and then what each one measures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kgbuild.corpora.measeval import ENTITY, PROPERTY, QUALIFIER, QUANTITY
from kgbuild.extractors.measeval import decoding, network
from kgbuild.extractors.measeval.network import MODIFIERS, QUALIFIED, ROLES
from kgbuild.extractors.measeval.settings import MeasEvalSettings
from kgbuild.neural.crf import Chunk
from kgbuild.neural.encoders import Encoder, Runtime
from kgbuild.neural.heads import Floats, linear, load_weights
from kgbuild.neural.tokens import Tokens, WordTokenizer, covering, spell_as_printed, split_words
from kgbuild.paper import Paper, Span
from kgbuild.quantities import candidates, complete, written_modifiers
from kgbuild.record import Measurement

RoleChoice = Callable[[Floats, Chunk], Chunk | None]

_ROLE_REACH = 60  # Words on either side of a quantity, so that a list of numbers costs little.


@dataclass(frozen=True, slots=True, kw_only=True)
class Window:
    """A sentence, or a part of a very long one."""

    sentence: Span
    words: list[Span]
    spelled: list[str]

    def span(self, chunk: Chunk) -> Span:
        return Span(self.words[chunk.first].start, self.words[chunk.last].end)


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    window: Window
    quantity: Chunk
    modifiers: tuple[str, ...]
    roles: dict[str, tuple[Span, float]] = field(default_factory=dict)  # With probabilities.
    qualified: str = QUANTITY

    def likely_roles(self, cuts: dict[str, float]) -> dict[str, Span]:
        return {role: span for role, (span, chance) in self.roles.items() if chance >= cuts[role]}


class MeasurementModel:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self.settings = settings = MeasEvalSettings.load(folder)
        weights = folder / network.WEIGHTS_FILE
        self._heads = load_weights(weights)
        self._tokenizer = WordTokenizer(settings.encoder.base)
        self._tagger = Encoder(settings.encoder, weights, runtime, settings.tagger_layers)
        asks = settings.roles == "question"
        self._reader = Encoder(settings.encoder, weights, runtime) if asks else self._tagger

    def measurements(self, paper: Paper) -> tuple[Measurement, ...]:
        """What goes into the graph: whole expressions, with the roles that are likely right."""
        cuts = self.settings.graph_cuts
        return tuple(
            Measurement(
                quantity=span,
                sentence=finding.window.sentence,
                modifiers=self.modifiers(paper.text, finding),
                entity=(roles := finding.likely_roles(cuts)).get(ENTITY),
                property=roles.get(PROPERTY),
                qualifiers=(roles[QUALIFIER],) if QUALIFIER in roles else (),
                confidence=round(finding.quantity.probability, 3),
            )
            for span, finding in self.findings(paper.text, paper.sentences, cuts[QUANTITY]).items()
        )

    def findings(self, text: str, sentences: Sequence[Span], least: float) -> dict[Span, Finding]:
        """By whole expression, and with roles."""
        whole = _completed(text, self.quantities(text, sentences, least))
        described = self.described([_widened(finding, span) for span, finding in whole.items()])
        return dict(zip(whole, described, strict=True))

    def quantities(self, text: str, sentences: Sequence[Span], least: float) -> list[Finding]:
        """In the order of the text, and without roles as yet."""
        if self.settings.grammar:
            sentences = [sentence for sentence in sentences if candidates(sentence.of(text))]
        windows = [window for sentence in sentences for window in self._windows(text, sentence)]
        inputs = [self._tokenizer.encode(window.spelled) for window in windows]
        findings = [
            finding
            for index, states in self._tagger.encode(inputs)
            for finding in self._tag(windows[index], states[inputs[index].word_starts])
            if finding.quantity.probability >= least
        ]
        return sorted(findings, key=lambda finding: finding.window.span(finding.quantity))

    def _windows(self, text: str, sentence: Span) -> Iterator[Window]:
        words = split_words(text, sentence)
        spelled = spell_as_printed(text, words)
        for part in self._tokenizer.windows(spelled):
            yield Window(sentence=sentence, words=words[part], spelled=spelled[part])

    def _tag(self, window: Window, states: Floats) -> Iterator[Finding]:
        heads, used = self._heads, self.settings.quantity_heads
        tagged = decoding.crf_quantities(linear(heads, "tags", states), heads["transitions"])
        pointed = decoding.pointer_quantities(linear(heads, "pointer", states))
        for chunk in decoding.merged(pointed * (used != "crf"), tagged * (used != "pointer")):
            logits = linear(heads, "modifiers", network.pooled(states, chunk))
            modifiers = tuple(name for name, x in zip(MODIFIERS, logits, strict=True) if x > 0)
            yield Finding(window=window, quantity=chunk, modifiers=modifiers)

    def modifiers(self, text: str, finding: Finding) -> tuple[str, ...]:
        if not self.settings.grammar:
            return finding.modifiers
        sentence, span = finding.window.sentence, finding.window.span(finding.quantity)
        return written_modifiers(sentence.of(text), span.shifted(-sentence.start))

    def described(
        self, findings: Sequence[Finding], choose: RoleChoice = decoding.likeliest_role
    ) -> list[Finding]:
        """The same findings, each with its best guess at every role."""
        described = [_cropped(finding) for finding in findings]
        inputs = [
            network.ask_about(self._tokenizer, each.window.spelled, each.quantity)
            if self.settings.roles == "question"
            else self._tokenizer.encode(each.window.spelled)
            for each in described
        ]
        for index, states in self._reader.encode(inputs):
            described[index] = self._with_roles(described[index], inputs[index], states, choose)
        return described

    def _with_roles(
        self, finding: Finding, tokens: Tokens, states: Floats, choose: RoleChoice
    ) -> Finding:
        logits = network.role_logits(self._heads, states, tokens, finding.quantity)
        guesses = (choose(logits[:, index], finding.quantity) for index in range(len(ROLES)))
        chunks = {role: chunk for role, chunk in zip(ROLES, guesses, strict=True) if chunk}
        if QUALIFIER in chunks:
            qualifier = network.pooled(states[tokens.word_starts], chunks[QUALIFIER])
            choice = linear(self._heads, "qualified", qualifier).argmax()
            finding = replace(finding, qualified=QUALIFIED[choice])
        roles = {role: (finding.window.span(c), c.probability) for role, c in chunks.items()}
        return replace(finding, roles=roles)


def _completed(text: str, findings: Sequence[Finding]) -> dict[Span, Finding]:
    """Each finding by its whole expression. Of two that then overlap, the longer stays."""
    whole: dict[Span, Finding] = {}
    for finding in findings:
        sentence, tagged = finding.window.sentence, finding.window.span(finding.quantity)
        if not (found := complete(sentence.of(text), tagged.shifted(-sentence.start))):
            continue
        span, previous = found.shifted(sentence.start), next(reversed(whole), None)
        if previous and previous.overlaps(span):
            if previous.end - previous.start >= span.end - span.start:
                continue
            del whole[previous]
        whole[span] = finding
    return whole


def _widened(finding: Finding, span: Span) -> Finding:
    chunk = finding.quantity
    first, last = covering(finding.window.words, span) or (chunk.first, chunk.last)
    return replace(finding, quantity=replace(chunk, first=first, last=last))


def _cropped(finding: Finding) -> Finding:
    window, chunk = finding.window, finding.quantity
    near = slice(max(chunk.first - _ROLE_REACH, 0), chunk.last + 1 + _ROLE_REACH)
    return replace(
        finding,
        window=replace(window, words=window.words[near], spelled=window.spelled[near]),
        quantity=replace(chunk, first=chunk.first - near.start, last=chunk.last - near.start),
    )
