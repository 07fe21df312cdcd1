# A whole new category. Try it with: dq rules try --rules conf/rules/bearings.yaml "BRG BALL 6204-2RS C3"
scope: [BEARING]

categories:
  BEARING:
    names: [BALL|ROLLER|NEEDLE BEARING|BEARINGS|BRG]
    hints:
      - {words: [BEARING|BRG], needs: ['6[0-3]\d\d.*']}
    exclusions: [BEARING PULLER|GREASE]

lists: [bearing_words.csv]

tables:
  bores_mm: {"00": 10, "01": 12, "02": 15, "03": 17, "04": 20, "05": 25, "06": 30, "07": 35, "08": 40}

rules:
  - name: bearing number
    pattern: '(?P<number>6[0-3](?P<bore>\d\d))'
    set: {bearing_number: "{number}", bore_mm: "{bore|bores_mm}"}
  - name: clearance
    layer: 1
    pattern: 'C[2-5]'
    attribute: clearance

identifying: [bearing_number, closure, clearance]

examples:
  - {text: BRG BALL 6204-2RS C3, expect: {category: BEARING, bore_mm: 20, closure: SEALED, clearance: C3}}
  - {text: "Ball bearing, 6301 ZZ", expect: {bore_mm: 12, closure: SHIELDED}}
  - {text: BEARING PULLER 6200 SERIES, expect: {category: ""}}
