# What OCR takes for what. Costs are roughly -ln(probability), so 5 is about one character in 150.

# Letters and signs that are read in place of a digit, with the digits they may stand for, likeliest first.
look_alikes:
  O: "0"
  o: "0"
  Ö: "0"
  Ø: "0"
  θ: "0"
  e: "06"
  D: "0"
  Q: "0"
  U: "0"
  C: "0"
  I: "1"
  i: "1"
  l: "1"
  L: "1"
  J: "1"
  "|": "1"
  "!": "1"
  "]": "1"
  Z: "27"
  z: "27"
  E: "38"
  A: "4"
  S: "58"
  s: "58"
  G: "6"
  b: "6"
  T: "71"
  "?": "72"
  B: "83"
  "&": "8"
  g: "98"
  q: "9"

# Digits that a speck, a gap in the ink or a blur turns into each other, either way round.
digit_pairs: ["06", "08", "09", "14", "17", "27", "35", "38", "39", "49", "56", "58", "68", "89"]

costs:
  look_alike: 1       # a letter is certainly wrong, so all that matters is which digit it was
  other_letter: 3.5
  digit_pair: 5
  other_digit: 8
  lost_or_added_digit: 8
  stray_letter: 3
  punctuation: 1      # a speck read as a dot, a comma read as a point
  lost_separator: 2
  moved_separator: 5
  sign: 4
  faint_sign: 1       # a minus read as a dot
  missing: 6          # nothing was read, whatever was printed
  garbled: 13         # the most that any one cell can cost
