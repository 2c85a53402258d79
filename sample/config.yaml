# What `concuerda run` does with no configuration: every stage, on the sample, in a few minutes.
corpora:
  - {name: general, file: general.tsv}
  - {name: software, file: software.tsv}
termbases: [glossary.tsv]
domains: [software]
prepare:
  valid: 30
  test: 50
model:
  start_from: starter
train:
  trainer: opennmt
  batch_tokens: 1024
  learning_rate: 0.0001
  warmup: 10
  max_updates: 40
  validate_every: 20
evaluate:
  conditions: [NONE, MANY]
  examples:
    - Close all open tabs.
    - The template is empty.
    - Copy the old files to the new folder.
    - Your password was changed yesterday.
    - Delete the links that you no longer need.
    - Did you install the new plugins on this computer?
