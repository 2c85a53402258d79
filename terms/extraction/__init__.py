"""Finding terms in aligned text. `pipelines.extract` runs these steps in turn:

`counting` counts phrase pairs by hash and samples each one's occurrences; `reading` gives the
samples a part of speech and lemmas; `grouping` sums them into terms; `ranking` chooses among those.
"""
