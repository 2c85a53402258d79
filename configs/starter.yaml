# The packaged starter model: generic, software, medical and tax text, and never the textbooks.
corpora:
  - name: europarl
    source: ../../shared/data/corpora/europarl.en.gz
    target: ../../shared/data/corpora/europarl.es.gz
  - name: news-commentary
    source: ../../shared/data/corpora/news-commentary.en.gz
    target: ../../shared/data/corpora/news-commentary.es.gz
  - name: jrc-acquis
    source: ../../shared/data/corpora/jrc-acquis.en.gz
    target: ../../shared/data/corpora/jrc-acquis.es.gz
  - name: un
    source: ../../shared/data/corpora/un.en.gz
    target: ../../shared/data/corpora/un.es.gz
  - name: tatoeba
    source: ../../shared/data/corpora/tatoeba.en.gz
    target: ../../shared/data/corpora/tatoeba.es.gz
  - name: kde
    source: ../../shared/data/corpora/kde.en.gz
    target: ../../shared/data/corpora/kde.es.gz
    test: 2000
  - name: medical
    source: ../../shared/data/corpora/medical.en.gz
    target: ../../shared/data/corpora/medical.es.gz
    test: 2000
  - name: tax
    source: ../../shared/data/corpora/tax.en.gz
    target: ../../shared/data/corpora/tax.es.gz
    test: 1000
  - name: gnome
    source: ../../shared/data/corpora/gnome.en.gz
    target: ../../shared/data/corpora/gnome.es.gz
  - name: libreoffice-ui
    source: ../../shared/data/corpora/libreoffice-ui.en.gz
    target: ../../shared/data/corpora/libreoffice-ui.es.gz
  - name: tools
    source: ../../shared/data/corpora/tools.en.gz
    target: ../../shared/data/corpora/tools.es.gz
  - name: libreoffice-help
    source: ../../shared/data/corpora/libreoffice-help.en.gz
    target: ../../shared/data/corpora/libreoffice-help.es.gz
  - name: python-docs
    source: ../../shared/data/corpora/python-docs.en.gz
    target: ../../shared/data/corpora/python-docs.es.gz
domains: []
prepare:
  valid: 200
  test: 500
  held_out:
    - ../../shared/data/testsets/newstest2011.en.gz
    - ../../shared/data/testsets/newstest2013.en.gz
    - ../../shared/data/testsets/ntrex128.en.gz
    - ../../shared/data/testsets/tico19.en.gz
rewrite:
  method: auto
  also: [mrk+, mrk, term, app]
  variants: 2
train:
  trainer: torch
  preset: medium
  compile: true
  learning_rate: 0.0025
  warmup: 800
  max_updates: 15000
  validate_every: 2500
model:
  lexicon_megabytes: 2.5
evaluate:
  test_sets:
    - name: newstest2012
      source: ../../shared/data/testsets/newstest2012.en.gz
      target: ../../shared/data/testsets/newstest2012.es.gz
