"""Finding terms in aligned text. `pipelines.extract` runs these steps in turn:

`counting` counts phrase pairs by hash and samples each one's occurrences; `reading` gives the
sampled `occurrences` a part of speech and lemmas, by the `dictionary`, a tagger or `guessing`;
`grouping` sums them into terms; `ranking` chooses among those.
"""
