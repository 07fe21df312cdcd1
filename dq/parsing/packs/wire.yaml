# Insulated wire and cable, sold by gauge.
scope: [WIRE]

definitions:
  awg: '[1-4]/0|0{2,4}|[1-9]|[1-3]\d|40'
  gauge_word: '(?:%{awg})-?(?:GA|GAUGE|AWG)|AWG-?\d*|\d+K?(?:MCM|CMIL)'
  wire_types: GPT|GXL|TXL|SXL|SGT|SGX|SGR|HDT|TWP|THHN|THWN|TFFN|XHHW|MTW|SOOW|SJOOW|SJTW|TEW|UL1007|UL1015|UL1061
  wire_colour: (?:LIGHT |DARK )?(?:BLACK|WHITE|RED|BLUE|GREEN|YELLOW|ORANGE|BROWN|GRAY|PURPLE|VIOLET|PINK|TAN)

categories:
  WIRE:
    names: ["%{wire_types} WIRE|CABLE", PRIMARY|CROSSLINK|HOOKUP WIRE]
    hints:
      - words: [WIRE|CABLE]
        needs: ['%{gauge_word}|%{wire_types}']
        unless: ["TERMINAL|TERMINALS|CONNECTOR|CONNECTORS|CONTACT|LUG|SPLICE|SEAL|HOLDER|FUSEHOLDER|HARNESS|PIGTAIL|HOUSING|\
                 RESISTOR|INDUCTOR|HDMI|USB"]
      - {words: ["%{wire_types}"], needs: ['%{gauge_word}|\d+(?:''|FT)']}
    exclusions: [WIRE|CABLE TIE|TIES|NUT|NUTS|BRUSH|WHEEL|ROPE|LOOM|CLAMP|CLIP|WOUND|MESH|MARKER|GLAND|SIZE|RANGE|LEAD|LEADS, 2|3|4 WIRE]
    unless: ["%{collections}", STRIPPER|STRIPPERS|CUTTER|CUTTERS|CRIMPER|PLIERS|TOOL|RACK|DISPENSER]

vocabulary: [AWG, GAUGE, STRIPE]

replacements:
  SPOOL: [SPL, SPOOLS, REEL]
  ROLL: [RL]
  CONDUCTOR: [COND, CONDUCTORS, CNDCTR]
  STRIPE: [STRIPED, TRACER]
  STRANDED: [STRND]
  BLUE: [BLU]
  PURPLE: [PUR, PPL]
  VIOLET: [VIO]
  PINK: [PNK]
  UL1015: [UL 1015, UL/AWM 1015, AWM 1015]
  UL1007: [UL 1007, UL/AWM 1007, AWM 1007]

units:
  MM: {kind: length, attached: {M: 1000}}

rules:
  - name: gauge and conductors
    layer: 40
    pattern: '(?P<awg>[68]|[12][02468])/(?P<n>[2-7])(?: ?(?:GA|GAUGE|AWG))?'
    set: {gauge_awg: "{awg}", conductors: "{n}"}
    standard: "{awg}GA {n}COND"
  - {name: wire gauge, layer: 40, pattern: '#?%{awg:awg}[- ]?(?:GA|GAUGE|AWG)', set: &gauge {gauge_awg: "{awg|aughts?}"}, standard: "{awg|aughts?}GA"}
  - {name: labelled wire gauge, layer: 40, pattern: '(?:AWG[- ]?|# ?)%{awg:awg}', set: *gauge, standard: "{awg|aughts?}GA"}
  - {name: conductors, layer: 40, pattern: '(?P<n>\d\d?)(?:[- ]?(?:CONDUCTOR|CORE)|/C)', set: {conductors: "{n}"}, standard: "{n}COND"}
  - name: spool length
    layer: 40
    pattern: '(?P<length>\d+(?:''|FT|FOOT|FEET|M|METERS?))(?: (?P<form>SPOOL|ROLL|COIL))?'
    set: &spool {spool_length_mm: "{length|FT}"}
    standard: "{length|FT}MM {form}"
  - {name: spool of unsaid feet, layer: 40, pattern: '(?P<length>\d+[05]0|25|50) (?P<form>SPOOL|ROLL)', set: *spool, standard: "{length|FT}MM {form}"}
  - name: striped wire
    layer: 40
    pattern: '%{wire_colour:body}(?: WITH | / |/| , | )%{wire_colour:stripe} STRIPE'
    set: {colour: "{body}", stripe_colour: "{stripe}"}
    standard: "{body} WITH {stripe} STRIPE"
    in_base: true
  - name: wire type
    layer: 50
    attribute: wire_type
    words: [GPT, GXL, TXL, SXL, SGT, SGX, SGR, HDT, TWP, THHN, TFFN, XHHW, MTW, SOOW, SJOOW, SJTW, TEW, UL1007, UL1015, UL1061]
    several: skip
  - {name: stranding, layer: 50, attribute: stranding, words: [SOLID, STRANDED]}

tables:
  aughts: {"00": 2/0, "000": 3/0, "0000": 4/0}

identifying: [gauge_awg, conductors, spool_length_mm, stripe_colour, wire_type, stranding]

examples:
  - text: GXL WIRE 1,000' SPL 16 GA, ORANGE W/WHITE STRIPE
    expect: {category: WIRE, wire_type: GXL, gauge_awg: 16, spool_length_mm: 304800, colour: ORANGE, stripe_colour: WHITE}
  - {text: WELDING CABLE 2/0 AWG BLK 25 FT, expect: {gauge_awg: 2/0, colour: BLACK, spool_length_mm: 7620}}
  - {text: GPT WIRE 500' SPL, expect: {standard_text: GPT WIRE 152400MM SPOOL}}
  - {text: CORD SOOW CABLE 12/3, expect: {gauge_awg: 12, conductors: 3}}
  - {text: WIRE STRIPPER 10 AWG, expect: {category: ""}}
