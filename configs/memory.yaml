# Tunes the starter on a translation memory. Copy this file to the folder of your memory.tmx.
corpora: [{name: memory, file: memory.tmx}]
prepare: {drop_near_copies: true}
model: {start_from: starter}
rewrite: {variants: 3}
train: {trainer: torch, max_updates: 150, validate_every: 25, patience: 2}
