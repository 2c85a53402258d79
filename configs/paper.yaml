# Michon, Crego and Senellart (2020), with corpora fetched from OPUS. It needs a GPU.
# The paper also trained on Common Crawl, which OPUS does not serve in this form. To add it:
#   - {name: commoncrawl, source: commoncrawl.es-en.en, target: commoncrawl.es-en.es}
corpora:
  - {name: europarl, opus: Europarl/v8}
  - {name: jrc-acquis, opus: JRC-Acquis/v3.0}
  - {name: news-commentary, opus: News-Commentary/v11}
  - {name: emea, opus: EMEA/v3, role: specialised, test: 8000}
  - {name: ecb, opus: ECB/v1, role: specialised, test: 8000}
  - {name: kde4, opus: KDE4/v2, role: specialised, test: 8000}
prepare:
  valid: 500
  test: 2000
align:
  model: fast_align
rewrite:
  method: mrk+
train:
  trainer: opennmt
  preset: paper
evaluate:
  conditions: [NONE, MANY, ALREADY, IMPROVE]
