# The demo's files, matched by a key that is written out instead of calibrated.
# A pair's score is sum(field's score x weight) / sum(weight). A field that is blank on either side leaves both sums.
inputs:
  - sample/acme.csv
  - sample/northfield.csv
  - sample/volta.csv
store: out/declared-store
id: id

key:
  fields:
    # Weights run from 1 to 10. A column may be compared in more than one way.
    - {column: description, method: attributes, weight: 10}  # the share of parsed attributes that agree
    - {column: description, method: tokens, weight: 4}       # shared words, where rare ones count for more
    - {column: price, method: number, weight: 1, range: 5}   # 1 when equal, falling to 0 at a difference of 5
    # The other methods: exact, edit (`range` is the most typos), date, harmonic, and three for images.
  threshold: 0.85       # at or above it, a row becomes a child
  review_floor: 0.6     # between the two it is queued for review, and below this it is a new master
  window: 10            # how many neighbours a row is compared with, in each sort order
  least_compared: 0.5   # the share of the weight that must be filled on both sides for an automatic match
  attribute_veto: true  # another grade, size or value rules out an automatic match, whatever the score
