"""The rows of Tables 2.1 and 2.2. T_C, the row that both have, is trained once."""

from dataclasses import dataclass

from textaccess.simplify.tokens import TOKEN_NAMES

from ..variants.variant import Variant


@dataclass(frozen=True)
class Cell:
    label: str
    variant: Variant
    baseline: str | None = "t"  # the cell that it is compared with


CELLS = {
    "t": Cell("T", Variant(()), None),
    "nb-chars": Cell("T + NbChars", Variant(("nb_chars",))),
    "lev-sim": Cell("T + LevSim", Variant(("lev_sim",))),
    "word-rank": Cell("T + WordRank", Variant(("word_rank",))),
    "dep-depth": Cell("T + DepTreeDepth", Variant(("dep_depth",))),
    "nb-chars-lev-sim": Cell("T + NbChars + LevSim", Variant(("nb_chars", "lev_sim"))),
    "tc": Cell("T_C = T + NbChars + LevSim + WordRank", Variant()),
    "all": Cell("T + All", Variant(tuple(TOKEN_NAMES))),
    "tc-pretrained": Cell("T_C + Pretrained", Variant(pretrained=True), "tc"),
    "tc-ner": Cell("T_C + NER", Variant(ner=True), "tc"),
    "tc-pretrained-ner": Cell("T_C + Pretrained + NER", Variant(ner=True, pretrained=True), "tc"),
}
